package dev.isobar.policies.paadroc;

import dev.isobar.core.model.Time;
import dev.isobar.policies.selection.Stride;

/** The rules by which the sample interval and the response delay adapt. */
final class AdaptiveTiming {
  /** A prediction that misses by more than this share of capacity was made too coarsely. */
  private static final double TOLERANCE = 0.05;

  private static final long MIN_RESPONSE = 100 * Time.MILLISECOND;

  private final long usualInterval;
  private long responseDelay;

  AdaptiveTiming(long usualInterval, long responseDelay) {
    this.usualInterval = usualInterval;
    this.responseDelay = Math.max(MIN_RESPONSE, responseDelay);
  }

  /** Halves the interval after a bad prediction, and lengthens it by a quarter after a good one. */
  long nextInterval(long interval, double missedShare) {
    long next = missedShare > TOLERANCE ? interval / 2 : interval + interval / 4;
    return Math.max(usualInterval / 4, Math.min(next, usualInterval * 4));
  }

  /**
   * The least time between two readings of every site's load: a shortest sample interval for each
   * {@link Stride} of sites after the first, up to the longest. The load of many sites is steadier.
   */
  long targetsInterval(int sites) {
    return Math.min(usualInterval * 4, usualInterval / 4 * (Stride.stepOver(sites) - 1));
  }

  long responseDelay() {
    return responseDelay;
  }

  /** Moves a quarter of the way to what a request took. A time-out therefore lengthens it. */
  void responded(long time) {
    responseDelay = Math.max(MIN_RESPONSE, responseDelay + (time - responseDelay) / 4);
  }
}
