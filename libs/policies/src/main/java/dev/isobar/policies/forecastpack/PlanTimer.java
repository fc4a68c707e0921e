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
   * Now, or a period after the last plan. Only calls are urgent. Held jobs and surges are {@code
   * hurried}, on many sites too.
   */
  void soon(boolean hurried) {
    boolean urgent =
        hurried
            || forecast.sample().calls() > 0
            || arrivals.seenSince(plannedAt)
            || context.report(context.self()).calls() > 0;
    long period = urgent ? Tuning.PERIOD : Tuning.SLOW_PERIOD;
    if (!hurried) {
      period = Math.max(period, Math.min(Tuning.SLOW_PERIOD, surveyPeriod(context)));
    }
    timer.runWithin(Math.max(0, plannedAt + period - context.now()));
  }

  /**
   * The least time between two plans that read every site. Balancers plan at different times and
   * wake each other's servers, so many can take turns. The history needs a sample in each slot.
   */
  static long surveyPeriod(PolicyContext context) {
    long turns = Stride.stepOver(context.sites());
    return Math.min(Tuning.SLOT - 2 * Tuning.SLOW_PERIOD, (turns - 1) * Tuning.SLOW_PERIOD);
  }

  /** When this site next has its turn to read every site. */
  long nextSurvey() {
    long period = surveyPeriod(context);
    long phase = context.now() + period * context.self() / context.sites();
    return period == 0 ? context.now() : context.now() + period - phase % period;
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
