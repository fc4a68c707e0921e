package dev.isobar.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.runtime.ReportChannel;
import dev.isobar.scenario.Fault;
import dev.isobar.simulator.fault.FaultInjector;
import dev.isobar.simulator.fault.FaultTarget;
import dev.isobar.simulator.fault.NetworkFaults;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FaultyHostTest implements FaultTarget {
  private static final int SITES = 200;
  private static final long DELAY = 300 * Time.MILLISECOND;
  private static final Address SENDER = Address.node(0);
  private static final Address RECEIVER = Address.balancer(1);

  private final VirtualTime time = new VirtualTime();
  private final NetworkFaults network = new NetworkFaults(1);
  private final Map<Address, Stub> stubs = new HashMap<>();
  private final FaultyHost host =
      new FaultyHost(
          new Federation(
              Collections.nCopies(SITES, Site.of("site", 1, 1)),
              Network.uniform(SITES, DELAY),
              Rules.DEFAULT),
          time,
          Recovery.of(DELAY + Time.SECOND, 1),
          network,
          RECEIVER::equals,
          1);

  FaultyHostTest() {
    restart(Address.BROKER);
    for (int site = 0; site < SITES; site++) {
      restart(Address.node(site));
      restart(Address.balancer(site));
    }
  }

  @Test
  void servicesTickOnlyAroundAFaultEvenIfItNeverHeals() {
    schedule(Fault.once(new Fault.Crash(List.of(RECEIVER)), Time.DAY, Time.NEVER));
    pass(Time.DAY - 1);
    assertThat(stubs.get(SENDER).ticks).isZero();

    pass(Time.DAY);
    assertThat(stubs.get(SENDER).ticks).isBetween(12, 30);
    assertThat(time.nextTime()).isEqualTo(Time.NEVER);
  }

  @Test
  void aBusyPairKeepsItsOrderThroughNoiseAndThenNeedsNoTicks() {
    schedule(Fault.once(new Fault.Noise(Time.SECOND, 0.1, 0.3), 5 * Time.SECOND, 2 * Time.SECOND));
    for (long serial = 0; serial < 1000; serial++) {
      send(serial);
      pass(Time.SECOND / 10);
    }
    assertThat(stubs.get(SENDER).ticks).isBetween(12, 50);

    pass(DELAY);
    assertThat(stubs.get(RECEIVER).serials).isEqualTo(LongStream.range(0, 1000).boxed().toList());
  }

  @Test
  void aMessageToAnIncarnationThatHasGoneIsLostHoweverLongAgoItWent() {
    schedule(Fault.once(new Fault.Crash(List.of(RECEIVER)), Time.MINUTE, Time.SECOND));
    for (long serial = 0; serial < 3; serial++) {
      send(serial);
      pass(Time.DAY);
    }

    assertThat(stubs.get(RECEIVER).serials).containsExactly(2L);
  }

  @Test
  void noReportCrossesAPartitionUntilItHeals() {
    schedule(Fault.once(new Fault.Partition(List.of(RECEIVER)), Time.MINUTE, Time.MINUTE));
    pass(Time.SECOND);
    publish(1);
    pass(Time.MINUTE);
    publish(2);
    pass(30 * Time.SECOND);
    assertThat(seenBy(1)).isOne();
    assertThat(seenBy(2)).isEqualTo(2);

    pass(Time.HOUR);
    assertThat(seenBy(1)).isEqualTo(2);
  }

  @Test
  void noReportCrossesWhileAnyOfSeveralPartitionsPartsThePair() {
    schedule(Fault.once(new Fault.Partition(List.of(RECEIVER)), Time.MINUTE, Time.MINUTE));
    schedule(Fault.once(new Fault.Partition(List.of(SENDER)), 90 * Time.SECOND, Time.MINUTE));
    pass(70 * Time.SECOND);
    publish(1);
    pass(70 * Time.SECOND);
    publish(2);
    pass(5 * Time.SECOND);
    assertThat(seenBy(1)).isZero();
    assertThat(seenBy(2)).isOne();

    pass(10 * Time.SECOND);
    assertThat(IntStream.range(1, SITES).mapToLong(this::seenBy)).containsOnly(2L);
  }

  @Test
  void reportsAcrossAPartitionNeedNoLinksAndItsEndFewTicks() {
    schedule(Fault.once(new Fault.Partition(List.of(SENDER)), Time.MINUTE, Time.HOUR));
    pass(2 * Time.MINUTE);
    int ticks = stubs.get(SENDER).ticks;
    publish(1);
    assertThat(time.nextTime()).isEqualTo(Time.MINUTE + Time.HOUR);

    pass(Time.DAY);
    assertThat(stubs.get(SENDER).ticks - ticks).isBetween(Recovery.TICKS_PER_HEARTBEAT, 8);
  }

  @Test
  void noiseKeepsAReportFromItsShareOfReadersUntilItIsRepeated() {
    schedule(Fault.once(new Fault.Noise(0, 0.25, 0), Time.SECOND, 2 * Time.SECOND));
    pass(2 * Time.SECOND);
    publish(1);
    pass(DELAY);
    assertThat(IntStream.range(1, SITES).filter(site -> seenBy(site) == 0).count())
        .isBetween(30L, 70L);

    pass(5 * Time.SECOND);
    assertThat(IntStream.range(1, SITES).mapToLong(this::seenBy)).containsOnly(1L);
  }

  private void send(long serial) {
    stubs.get(SENDER).environment.send(RECEIVER, new ToBalancer.JobGone(serial));
  }

  private void publish(long used) {
    LoadReport report = new LoadReport(0, time.now(), used, 0, 0, 0, 0, 0, 0, 1, 0, 0, true);
    stubs.get(SENDER).reports.publish(report, Peers.ALL);
  }

  private long seenBy(int site) {
    return stubs.get(Address.balancer(site)).reports.read(0).used();
  }

  private void schedule(Fault fault) {
    new FaultInjector(time, network, this, SITES).schedule(List.of(fault), 1);
  }

  private void pass(long length) {
    long end = time.now() + length;
    while (time.now() < end) {
      time.runAt(Math.min(time.nextTime(), end));
    }
  }

  @Override
  public void crash(Address service) {
    host.crash(service);
  }

  @Override
  public void restart(Address service) {
    stubs.put(service, host.start(service, Stub::new));
  }

  @Override
  public void drain(int site, boolean drained) {}

  @Override
  public void networkChanged() {
    host.networkChanged();
  }

  private static final class Stub implements Machine {
    final Environment environment;
    final ReportChannel reports;
    final List<Long> serials = new ArrayList<>();
    int ticks;

    Stub(Environment environment, ReportChannel reports) {
      this.environment = environment;
      this.reports = reports;
    }

    @Override
    public void start() {}

    @Override
    public void receive(Address from, Message message) {
      if (message instanceof ToBalancer.JobGone gone) {
        serials.add(gone.serial());
      }
    }

    @Override
    public void tick() {
      ticks++;
    }
  }
}
