package dev.isobar.broker.history;

import dev.isobar.broker.ledger.Sample;
import dev.isobar.core.message.Consumption;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The cumulative meters at any past moment, on the line between the two readings beside it. */
final class MeterHistory {
  private final long time;
  private final List<Sample> samples;

  /** {@code samples} are those around that time, in order. */
  MeterHistory(long time, List<Sample> samples) {
    this.time = time;
    this.samples = samples;
  }

  /** False before the first sample of a ledger that was begun without them. */
  boolean known() {
    return samples.get(0).at() <= time
        || samples.get(0).sites().values().stream().allMatch(site -> site.at() <= time);
  }

  /** The last sample up to that time, or else the first of all. */
  Sample nearest() {
    return samples.get(0);
  }

  /** A site that has been silent since stands as it last reported. */
  Consumption used(String site) {
    Sample.SiteMeters before = new Sample.SiteMeters(0, Consumption.NONE);
    for (Sample sample : samples) {
      Sample.SiteMeters reading = sample.sites().get(site);
      if (reading != null && reading.at() > time) {
        double share = share(before.at(), reading.at());
        return before.used().plus(reading.used().plus(before.used().times(-1)).times(share));
      }
      // A site that has never reported had used nothing by the time of the sample.
      before =
          reading == null || reading.at() == 0
              ? new Sample.SiteMeters(Math.min(time, sample.at()), before.used())
              : reading;
    }
    return before.used();
  }

  /** A count that the broker keeps for the whole federation. */
  double count(ToDoubleFunction<Sample> of) {
    Sample before = samples.get(0);
    Sample after = samples.get(Math.min(1, samples.size() - 1));
    double share =
        before.at() >= time || after.at() <= before.at()
            ? 0
            : Math.min(1, share(before.at(), after.at()));
    return of.applyAsDouble(before) + share * (of.applyAsDouble(after) - of.applyAsDouble(before));
  }

  private double share(long from, long to) {
    return (double) (time - from) / (double) (to - from);
  }
}
