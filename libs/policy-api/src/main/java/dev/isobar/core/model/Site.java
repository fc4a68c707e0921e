package dev.isobar.core.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A data centre as it was built. Every balancer knows this much of every site.
 *
 * @param backgroundLoad the share of its speed that work from outside the federation takes
 * @param features what it offers to jobs that state {@code requires}
 * @param address where a proxy sends the calls that it carries. Isobar only passes it on
 */
public record Site(
    String name,
    int servers,
    int processorsPerServer,
    int coresPerProcessor,
    double speed,
    double backgroundLoad,
    QueueDiscipline queue,
    boolean sleepProcessors,
    PowerModel power,
    Tariff tariff,
    SiteLimits limits,
    List<String> features,
    @Nullable String address) {

  public Site {
    Job.requireText("name", name);
    InvalidField.requireBetween("servers", servers, 1, 1_000_000);
    InvalidField.requireBetween("processorsPerServer", processorsPerServer, 1, 1_000);
    InvalidField.requireBetween("coresPerProcessor", coresPerProcessor, 1, 1_000_000);
    InvalidField.require(
        (long) servers * processorsPerServer * coresPerProcessor <= 100_000_000,
        "servers",
        "gives the site over 100 million cores");
    InvalidField.requireBetween("speed", speed, 0.001, 1_000_000);
    InvalidField.requireBetween("backgroundLoad", backgroundLoad, 0, 0.999);
    requireAddress(address);
    features = List.copyOf(features);
  }

  /** A site with every other field at its default. */
  public Site(
      String name,
      int servers,
      int processorsPerServer,
      int coresPerProcessor,
      double speed,
      double backgroundLoad,
      QueueDiscipline queue,
      boolean sleepProcessors,
      PowerModel power,
      Tariff tariff,
      SiteLimits limits,
      List<String> features) {
    this(
        name,
        servers,
        processorsPerServer,
        coresPerProcessor,
        speed,
        backgroundLoad,
        queue,
        sleepProcessors,
        power,
        tariff,
        limits,
        features,
        null);
  }

  /** A proxy puts an address into a request's first line, which a space would break. */
  static void requireAddress(@Nullable String address) {
    if (address != null) {
      Job.requireText("address", address);
      InvalidField.require(
          address.chars().noneMatch(c -> Character.isWhitespace(c) || Character.isISOControl(c)),
          "address",
          "must not hold a space or a control character");
    }
  }

  /** A site of one-processor servers, with every other setting at its default. */
  public static Site of(String name, int servers, int coresPerServer) {
    return of(name, servers, coresPerServer, 1, QueueDiscipline.FCFS, PowerModel.TYPICAL);
  }

  public static Site of(
      String name,
      int servers,
      int coresPerServer,
      double speed,
      QueueDiscipline queue,
      PowerModel power) {
    return new Site(
        name,
        servers,
        1,
        coresPerServer,
        speed,
        0,
        queue,
        false,
        power,
        Tariff.FREE,
        SiteLimits.NONE,
        List.of());
  }

  public Site withServers(int count) {
    return new Site(
        name,
        count,
        processorsPerServer,
        coresPerProcessor,
        speed,
        backgroundLoad,
        queue,
        sleepProcessors,
        power,
        tariff,
        limits,
        features,
        address);
  }

  public Site withTariff(Tariff other) {
    return new Site(
        name,
        servers,
        processorsPerServer,
        coresPerProcessor,
        speed,
        backgroundLoad,
        queue,
        sleepProcessors,
        power,
        other,
        limits,
        features,
        address);
  }

  public Site withLimits(SiteLimits other) {
    return new Site(
        name,
        servers,
        processorsPerServer,
        coresPerProcessor,
        speed,
        backgroundLoad,
        queue,
        sleepProcessors,
        power,
        tariff,
        other,
        features);
  }

  public Site withAddress(@Nullable String other) {
    return new Site(
        name,
        servers,
        processorsPerServer,
        coresPerProcessor,
        speed,
        backgroundLoad,
        queue,
        sleepProcessors,
        power,
        tariff,
        limits,
        features);
  }

  public int gpusPerServer() {
    return limits.gpusPerServer();
  }

  public int gpus() {
    return servers * gpusPerServer();
  }

  public int coresPerServer() {
    return processorsPerServer * coresPerProcessor;
  }

  public int cores() {
    return servers * coresPerServer();
  }

  /** In millionths of a core. */
  public long serverCapacity() {
    return coresPerServer() * Cores.ONE;
  }

  /** In millionths of a core. */
  public long capacity() {
    return cores() * Cores.ONE;
  }

  /** The millionths of a core that calls may hold on one server. */
  public long serverCallCapacity() {
    return Math.round(serverCapacity() * limits.callUtilization());
  }

  /** The speed that jobs get, after background load. */
  public double effectiveSpeed() {
    return speed * (1 - backgroundLoad);
  }

  /** The millionths of a core that a job holds here: a call needs less of a faster core. */
  public long footprint(JobKind kind, long cores) {
    return kind == JobKind.VOIP ? Math.max(1, Math.round(cores / effectiveSpeed())) : cores;
  }

  /** What the site draws besides its servers. */
  public double overheadWatts() {
    return power.site().offWatts() + power.site().idleWatts();
  }

  public double sleepingServerWatts() {
    return power.server().offWatts();
  }

  public double wakingServerWatts() {
    return Math.max(power.wakeWatts(), sleepingServerWatts());
  }

  /**
   * The draw of one awake server on which {@code used} millionths of a core are busy, and no GPU.
   */
  public double serverWatts(long used) {
    return serverWatts(used, 0);
  }

  /** The same, with this many of its GPUs held. */
  public double serverWatts(long used, int heldGpus) {
    int gpus = gpusPerServer();
    double watts = wattsWithoutGpus(used);
    return gpus == 0
        ? watts
        : watts + gpus * power.gpu().idleWatts() + heldGpus * power.gpu().usedWatts();
  }

  private double wattsWithoutGpus(long used) {
    List<Double> curve = power.curve();
    if (!curve.isEmpty()) {
      double position = (double) used / serverCapacity() * (curve.size() - 1);
      int below = Math.min((int) position, curve.size() - 2);
      return curve.get(below) + (position - below) * (curve.get(below + 1) - curve.get(below));
    }
    long perProcessor = coresPerProcessor * Cores.ONE;
    long processorsOn =
        sleepProcessors ? (used + perProcessor - 1) / perProcessor : processorsPerServer;
    double processorOnWatts =
        power.processor().idleWatts()
            + coresPerProcessor * (power.core().offWatts() + power.core().idleWatts());
    return power.server().offWatts()
        + power.server().idleWatts()
        + processorsPerServer * power.processor().offWatts()
        + processorsOn * processorOnWatts
        + power.usedWatts() * Cores.toCores(used);
  }

  /** What a full server draws above a sleeping one, for each unit of work a second. */
  public double wattsPerWork() {
    return (serverWatts(serverCapacity()) - sleepingServerWatts())
        / (coresPerServer() * effectiveSpeed());
  }
}
