package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;

/**
 * How long before its latest start a job should be due, since jobs are not pre-empted: it may have
 * to wait until a job like it ends, or the longest and widest that has come lately.
 */
final class StartGuard {
  private double longestWait;
  private long updatedAt;

  /**
   * Learns from a job, and returns its guard.
   *
   * @param share the part of all capacity that the job takes
   */
  long of(long now, long run, double share) {
    // The more jobs run side by side, the sooner enough end. A very wide job may wait twice.
    double wait = 2 * (double) run * Math.sqrt(Math.min(1, share));
    double kept = StrictMath.exp((double) (updatedAt - now) / (Tuning.DAYS * Time.DAY));
    longestWait = Math.max(wait, longestWait * kept);
    updatedAt = now;
    return Math.max(run, (long) longestWait);
  }
}
