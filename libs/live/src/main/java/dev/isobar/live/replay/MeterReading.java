package dev.isobar.live.replay;

import dev.isobar.client.BrokerClient;
import dev.isobar.client.SiteStatus;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Results;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A federation's cumulative meters at one moment. A run's own use is the difference of two. */
record MeterReading(List<Consumption> sites, long messages, Map<String, Double> counters) {
  private static final int MAX_READINGS = 50;

  /**
   * The meters at a model time that has just passed. No request arrives at an exact moment, so it
   * reads them twice and follows the line through both back to that time.
   */
  static MeterReading at(long time, BrokerClient broker) throws IOException, InterruptedException {
    return at(time, broker, () -> {});
  }

  /** {@code releaseClock} lets a clock that waited for the first reading move on to the second. */
  static MeterReading at(long time, BrokerClient broker, Runnable releaseClock)
      throws IOException, InterruptedException {
    List<SiteStatus> first = broker.sites();
    releaseClock.run();
    List<SiteStatus> second = broker.sites();
    for (int taken = 2; taken < MAX_READINGS && standsPast(time, first, second); taken++) {
      second = broker.sites();
    }
    List<Consumption> sites = new ArrayList<>();
    for (int site = 0; site < first.size(); site++) {
      sites.add(along(first.get(site), second.get(site), Time.toSeconds(time)));
    }
    Result summary = broker.summary();
    return new MeterReading(sites, summary.messages(), summary.counters());
  }

  /**
   * What each site used from {@code earlier} to this moment, which is the run's time {@code at}.
   */
  List<Results.Metered> since(MeterReading earlier, Map<String, Double> runCounters, long at) {
    List<Results.Metered> metered = new ArrayList<>();
    for (int site = 0; site < sites.size(); site++) {
      Consumption used = sites.get(site).plus(earlier.sites.get(site).times(-1));
      // The API gives the policy's counters only as sums, and the result sums the sites'.
      metered.add(
          new Results.Metered(new Usage(used, used, 0, site == 0 ? runCounters : Map.of()), at));
    }
    return metered;
  }

  Map<String, Double> countersSince(MeterReading earlier) {
    Map<String, Double> counted = new TreeMap<>(counters);
    counted.replaceAll((name, count) -> count - earlier.counters.getOrDefault(name, 0.0));
    return counted;
  }

  /** Two readings of one later moment give no line to follow back. */
  private static boolean standsPast(long time, List<SiteStatus> first, List<SiteStatus> second) {
    return IntStream.range(0, first.size())
        .anyMatch(
            site ->
                first.get(site).reportedAt() > Time.toSeconds(time)
                    && second.get(site).reportedAt() <= first.get(site).reportedAt());
  }

  private static Consumption meters(SiteStatus site) {
    return new Consumption(
        site.energyJoules(),
        site.coreSeconds(),
        site.carbonGrams(),
        site.electricityCost(),
        site.occupancySeconds());
  }

  private static Consumption along(SiteStatus first, SiteStatus second, double seconds) {
    double apart = second.reportedAt() - first.reportedAt();
    if (apart <= 0) {
      // The site is silent, or time stands.
      return meters(second);
    }
    double step = (seconds - first.reportedAt()) / apart;
    return meters(first).times(1 - step).plus(meters(second).times(step));
  }
}
