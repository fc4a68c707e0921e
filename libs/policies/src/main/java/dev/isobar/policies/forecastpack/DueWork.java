package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.Stride;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The work that must start by each coming time: that of the jobs put off here and of those still to
 * come at the usual rate, scaled up to the whole federation. Work is in seconds of a speed-1 core.
 */
final class DueWork {
  private final PolicyContext context;
  private final CostForecast costs;
  private final LoadShares shares;
  private final Supplier<LoadShares.Share> share;
  private final NavigableMap<Long, Double> bySlot = new TreeMap<>();
  private final DailyMean arriving;
  private final DailyMean arrivingTimesSlack;
  private final long startedAt;
  private double held;
  private long lastEnd;
  private @Nullable CostLimits limits;
  private double heldAtLimits;
  private long limitsAt;

  DueWork(
      PolicyContext context,
      CostForecast costs,
      LoadShares shares,
      Supplier<LoadShares.Share> share) {
    this.context = context;
    this.costs = costs;
    this.shares = shares;
    this.share = share;
    this.startedAt = context.now();
    this.arriving = new DailyMean(context);
    this.arrivingTimesSlack = new DailyMean(context);
  }

  void add(long dueAt, long latestEnd, double work) {
    lastEnd = Math.max(lastEnd, latestEnd);
    bySlot.merge(dueAt / Tuning.SLOT, work, Double::sum);
    held += work;
    arriving.add(work);
    arrivingTimesSlack.add(work * (double) (dueAt - context.now()));
    if (limits != null && limits.of(latestEnd) == Double.NEGATIVE_INFINITY) {
      limits = null;
    }
  }

  void remove(long dueAt, double work) {
    bySlot.computeIfPresent(
        dueAt / Tuning.SLOT, (slot, sum) -> sum - work > 1e-6 * work ? sum - work : null);
    held -= work;
  }

  void forgetLimits() {
    limits = null;
  }

  /**
   * Whether a day or more has shown the load to be so light that jobs will not wait for each other.
   */
  boolean lightLoad() {
    LoadShares.Share own = share.get();
    double load = own.fixedLoad() + arriving.perSecond() / own.ofFlexible();
    return context.now() - startedAt >= Time.DAY
        && load < (1 - Tuning.BOOKABLE) * costs.until(context.now()).get(0).capacity();
  }

  /** The last time up to this one at which the sites are not expected to be full. */
  long lastRoomBy(long time) {
    return share.get().busy().lastRoomBy(context.now(), time);
  }

  double share() {
    return share.get().ofFlexible();
  }

  /** Worked out again after a slot if the work has changed, and at once if it has doubled. */
  CostLimits limits() {
    long age = context.now() - limitsAt;
    // Each of many balancers has a small share of the work, which matters less.
    long period = held == heldAtLimits ? Time.HOUR : Stride.stepOver(context.sites()) * Tuning.SLOT;
    if (limits == null || held > 2 * heldAtLimits || age >= Math.min(Time.HOUR, period)) {
      limits = findLimits();
      limitsAt = context.now();
      heldAtLimits = held;
    }
    return limits;
  }

  /** The cores of speed 1 that work which cannot wait is expected to take in a step. */
  private double fixedLoad(LoadShares.Share own, CostForecast.Step step) {
    long from = Math.max(context.now(), step.from());
    double urgent = shares.urgent().share(from, step.to());
    double busy = own.busy().expected(context.now(), from, step.to());
    return Math.max(own.fixedLoad(), step.capacity() * Math.max(urgent, busy));
  }

  private CostLimits findLimits() {
    long now = context.now();

    LoadShares.Share own = share.get();
    long slack =
        arriving.perSecond() == 0
            ? 0
            : (long) (arrivingTimesSlack.perSecond() / arriving.perSecond());
    // One early burst is no sign that more will come before it is due.
    double rate =
        arriving.perSecondOverAtLeast(Math.max(Tuning.MEMORY, Math.min(Time.DAY, slack) / 2));

    // Jobs that come before the last held one ends compete with it. Later ones may never come.
    long until =
        Math.min(
            Math.max(now, lastEnd) + slack,
            now + context.federation().rules().forecast().horizon());
    long[] summedTo = {0};
    double[] sum = {0};
    return new CostLimits(
        costs.until(until),
        now,
        until,
        step -> fixedLoad(own, step),
        time -> {
          long slot = (time + Tuning.SLOT - 1) / Tuning.SLOT;
          bySlot.subMap(summedTo[0], slot).values().forEach(work -> sum[0] += work);
          summedTo[0] = slot;
          return (sum[0] + rate * Time.toSeconds(Math.max(0, time - now - slack)))
              / own.ofFlexible();
        });
  }
}
