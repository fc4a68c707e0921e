package dev.isobar.core.runtime;

import dev.isobar.core.model.Time;

/**
 * How long silence may last, in ticks. Counting ticks instead of reading a clock means that a
 * service that was itself paused does not suspect its peers for the gap.
 *
 * @param resendAfter when an unacknowledged message is sent again
 * @param suspectAfter when a silent service gets no new work
 * @param lostAfter when a job that nobody claims is given up
 */
public record Recovery(int resendAfter, int suspectAfter, int lostAfter) {
  /** Wall time for live services, model time in a simulation. */
  public static final long TICK = Time.SECOND;

  public static final int TICKS_PER_HEARTBEAT = 2;

  /**
   * The limits for messages that take up to {@code longestDelay}, when model time runs {@code
   * speed} times as fast as ticks do.
   */
  public static Recovery of(long longestDelay, double speed) {
    int roundTrip = (int) Math.min(1e6, 2.0 * longestDelay / speed / TICK);
    return new Recovery(3 + roundTrip, 5 + roundTrip, 10 + 2 * roundTrip);
  }
}
