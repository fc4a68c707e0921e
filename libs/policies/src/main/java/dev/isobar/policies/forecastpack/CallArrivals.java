package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;

/** What a balancer has learnt from the calls that arrive at it. */
final class CallArrivals {
  private static final int CALLS_REMEMBERED = 200;
  private static final double RECENT_SECONDS = 30;
  private static final double USUAL_SECONDS = 400;

  /** How many standard deviations above the usual rate make a surge. */
  private static final double SURGE_DEVIATIONS = 3.8;

  /** The recent rate trails a surge, and the usual rate has begun to follow it. */
  private static final double SURGE_GAIN = 1.5;

  private int seen;
  private long lastSeenAt;
  private double memory;
  private double bandwidth;
  private double recentCalls;
  private double usualCalls;

  void add(JobView call, long now) {
    recentCalls = faded(recentCalls, RECENT_SECONDS, now) + 1;
    usualCalls = faded(usualCalls, USUAL_SECONDS, now) + 1;
    lastSeenAt = now;
    seen = Math.min(seen + 1, CALLS_REMEMBERED);
    memory += (call.options().memory() - memory) / seen;
    bandwidth += (call.options().bandwidth() - bandwidth) / seen;
  }

  boolean seenSince(long time) {
    return seen > 0 && lastSeenAt >= time;
  }

  /**
   * The calls a second beyond the usual, or 0 if chance explains them. A surge shows at its origin
   * long before it stands out from the demand of the whole federation.
   */
  double surge(long now) {
    double expected = faded(usualCalls, USUAL_SECONDS, now) * RECENT_SECONDS / USUAL_SECONDS;
    double excess = faded(recentCalls, RECENT_SECONDS, now) - expected;
    // An exponentially decaying count has half the variance of a plain one.
    boolean real = excess > SURGE_DEVIATIONS * Math.sqrt((expected + 1) / 2);
    return real ? SURGE_GAIN * excess / RECENT_SECONDS : 0;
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
