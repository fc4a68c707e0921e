package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;

/** What a balancer has learnt from the calls that arrive at it. */
final class CallArrivals {
  private static final double RECENT_SECONDS = Time.toSeconds(Tuning.SLOW_PERIOD);
  private static final double USUAL_SECONDS = Time.toSeconds(Tuning.SLOT);

  private boolean seen;
  private long lastSeenAt;
  private double memory;
  private double bandwidth;
  private double recentCalls;
  private double recentTurnedAway;
  private double usualCalls;

  void add(JobOptions call, boolean turnedAway, long now) {
    recentTurnedAway = faded(recentTurnedAway, RECENT_SECONDS, now) + (turnedAway ? 1 : 0);
    recentCalls = faded(recentCalls, RECENT_SECONDS, now) + 1;
    usualCalls = faded(usualCalls, USUAL_SECONDS, now) + 1;
    lastSeenAt = now;
    seen = true;
    memory += (call.memory() - memory) / usualCalls;
    bandwidth += (call.bandwidth() - bandwidth) / usualCalls;
  }

  /** Whether any call has come within the days that the history covers. */
  boolean remembered(long now) {
    return seenSince(now - Tuning.DAYS * Time.DAY);
  }

  boolean seenSince(long time) {
    return seen && lastSeenAt >= time;
  }

  /**
   * The calls a second beyond the usual, or 0 if chance explains them. A surge shows at its origin
   * long before it stands out from the demand of the whole federation.
   *
   * @param usualGrowth the factor by which calls grow at this time of day, which is no surge
   */
  double surge(long now, double usualGrowth) {
    double lately = faded(usualCalls, USUAL_SECONDS, now) * RECENT_SECONDS / USUAL_SECONDS;
    double expected = (lately + 1) * usualGrowth - 1;
    double excess = faded(recentCalls, RECENT_SECONDS, now) - expected;
    // An exponentially decaying count has half the variance of a plain one.
    boolean real = excess > Tuning.SURGE_THRESHOLD * Math.sqrt((expected + 1) / 2);
    return real ? Tuning.SURGE_GAIN * excess / RECENT_SECONDS : 0;
  }

  /**
   * By what factor the calls that came lately exceed those that found room. No report shows the
   * rest.
   */
  double offeredOverCarried(long now) {
    double offered = faded(recentCalls, RECENT_SECONDS, now) + 1;
    return offered / (offered - faded(recentTurnedAway, RECENT_SECONDS, now));
  }

  /** How many such calls the site's memory and bandwidth allow; infinite if they use neither. */
  double maxCalls(Site site) {
    double byMemory = memory == 0 ? Double.POSITIVE_INFINITY : site.limits().memory() / memory;
    double byBandwidth =
        bandwidth == 0 ? Double.POSITIVE_INFINITY : site.limits().bandwidth() / bandwidth;
    return Math.min(byMemory, byBandwidth);
  }

  private double faded(double count, double memorySeconds, long now) {
    return count * StrictMath.exp(-Time.toSeconds(now - lastSeenAt) / memorySeconds);
  }
}
