package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import java.util.Arrays;

/**
 * Notices calls that come far faster than expected. A surge at one origin shows in its own
 * arrivals. One that is spread over many stands out at none, and reports show only the calls that
 * found room, so the balancer of the best site counts the calls that any has turned away.
 */
final class Surges {
  private static final double RECENT_SECONDS = Time.toSeconds(Tuning.SLOW_PERIOD);

  private final PolicyContext context;
  private final MeritOrder order;
  private final CallArrivals arrivals;
  private final CallForecast forecast;
  private double turnedAway;
  private long lastTurnedAwayAt;

  /** When the present surge was first seen, or never. */
  private long since = Time.NEVER;

  Surges(PolicyContext context, MeritOrder order, CallArrivals arrivals, CallForecast forecast) {
    this.context = context;
    this.order = order;
    this.arrivals = arrivals;
    this.forecast = forecast;
  }

  void turnedAwayHere() {
    int best =
        Arrays.stream(order.inReach())
            .filter(context::inService)
            .findFirst()
            .orElse(context.self());
    if (best == context.self()) {
      count();
    } else {
      context.send(best, new Hint.TurnedAway());
    }
  }

  void count() {
    turnedAway = recentlyTurnedAway() + 1;
    lastTurnedAwayAt = context.now();
  }

  /**
   * The demand that a surge adds within this time. Its calls end too, so it levels off. A false
   * alarm costs more the longer servers take to wake, so for slow ones it must have lasted a while.
   */
  double within(long lead) {
    long now = context.now();
    double perSecond = Math.max(arrivals.surge(now, forecast.usualGrowth(0)), overflow());
    since = perSecond == 0 ? Time.NEVER : Math.min(since, now);
    if (perSecond == 0
        || (double) (now - since) < Tuning.SURGE_PROOF * (double) (lead - Tuning.SLOT)) {
      return 0;
    }
    return perSecond * forecast.sample().callSize() * Time.toSeconds(Math.min(lead, Tuning.SLOT));
  }

  /** The calls a second that are turned away, or 0 if chance explains them. */
  private double overflow() {
    double underWay = forecast.sample().calls() / forecast.sample().callSize();
    double usual = underWay * Tuning.SLOW_PERIOD / Tuning.SLOT;
    double recent = recentlyTurnedAway();
    return recent > Tuning.SURGE_THRESHOLD * Math.sqrt(usual + 1)
        ? Tuning.SURGE_GAIN * recent / RECENT_SECONDS
        : 0;
  }

  private double recentlyTurnedAway() {
    double age = Time.toSeconds(context.now() - lastTurnedAwayAt);
    return turnedAway == 0 ? 0 : turnedAway * StrictMath.exp(-age / RECENT_SECONDS);
  }
}
