package dev.isobar.study.findings;

import dev.isobar.study.stats.Interval;
import org.jspecify.annotations.Nullable;

/** A mean over runs, and the ends of its interval, which are null for a single run. */
public record Estimate(double mean, @Nullable Double low, @Nullable Double high, int runs) {
  /** Cut to the values that are possible. */
  static Estimate of(Interval interval, double min, double max) {
    return interval.halfWidth() == null
        ? new Estimate(interval.mean(), null, null, interval.samples())
        : new Estimate(
            interval.mean(),
            Math.max(min, interval.low()),
            Math.min(max, interval.high()),
            interval.samples());
  }

  /** The mean, for a single run. */
  public double from() {
    return low == null ? mean : low;
  }

  /** The mean, for a single run. */
  public double to() {
    return high == null ? mean : high;
  }
}
