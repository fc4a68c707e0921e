package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.Stride;
import dev.isobar.policies.timing.CoalescingTimer;

/**
 * Decides when a balancer plans: soon after its own events, and otherwise only if it may matter.
 */
final class PlanTimer {
  private final PolicyContext context;
  private final MeritOrder order;
  private final CallArrivals arrivals;
  private final CallForecast forecast;
  private final CoalescingTimer timer;
  private long idlePeriod = Tuning.SLOW_PERIOD;
  private long plannedAt = -Tuning.SLOW_PERIOD;

  PlanTimer(
      PolicyContext context,
      MeritOrder order,
      CallArrivals arrivals,
      CallForecast forecast,
      Runnable plan) {
    this.context = context;
    this.order = order;
    this.arrivals = arrivals;
    this.forecast = forecast;
    this.timer =
        new CoalescingTimer(
            context,
            () -> {
              plannedAt = context.now();
              plan.run();
            });
  }

  /**
   * Now, or a period after the last plan. Only calls, and jobs held for their sake, are in a hurry.
   */
  void soon(boolean holdsJobs) {
    boolean urgent =
        holdsJobs
            || forecast.sample().calls() > 0
            || arrivals.seenSince(plannedAt)
            || context.report(context.self()).calls() > 0;
    // Balancers plan at different times and wake each other's servers, so many can take turns.
    long turns = holdsJobs ? 1 : Stride.stepOver(context.sites());
    long period = urgent ? Math.min(Tuning.SLOW_PERIOD, turns * Tuning.PERIOD) : Tuning.SLOW_PERIOD;
    timer.runWithin(Math.max(0, plannedAt + period - context.now()));
  }

  /** While nothing changes the pauses double, so that a quiet year takes some twenty plans. */
  void demandChanged(boolean changed) {
    idlePeriod = changed ? Tuning.SLOW_PERIOD : Math.min(2 * idlePeriod, Time.LIMIT);
  }

  /**
   * Sets the plan that follows if nothing happens at this site.
   *
   * @param lead how long before calls come their servers must begin to wake
   */
  void whenIdle(boolean keepsSpare, boolean couldMoveJobs, long lead) {
    long now = context.now();
    long next = Time.NEVER;
    if (keepsSpare || arrivals.seenSince(now - Tuning.MEMORY)) {
      next = now + idlePeriod;
    } else if (couldMoveJobs || arrivals.remembered(now)) {
      // The more balancers watch, the less often each does.
      next = now + Math.min(idlePeriod, Time.LIMIT / order.spread()) * order.spread();
    }
    if (arrivals.remembered(now) && idlePeriod > Tuning.SLOW_PERIOD) {
      next =
          Math.min(
              next, Math.max(now + Tuning.SLOW_PERIOD, forecast.nextRise() - lead - Tuning.SLOT));
    }
    if (context.report(context.self()).demand() > 0) {
      next = Math.min(next, order.nextChange());
    }
    if (next != Time.NEVER) {
      timer.runWithin(next - now);
    }
  }
}
