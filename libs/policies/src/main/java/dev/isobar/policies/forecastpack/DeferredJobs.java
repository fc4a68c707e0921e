package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.timing.CoalescingTimer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Jobs that are put off, and can run on the same sites. A job is ready once the present is a good
 * time for it. Ready jobs leave, most urgent first, as fast as cheap enough sites have room.
 */
final class DeferredJobs {
  private static final class Held {
    final JobView job;

    /** See {@link Resources#stretch}. */
    final double stretch;

    final long run;
    final long latestStart;

    /** When plans have it start: unless the load is light, a {@link StartGuard} early. */
    final long dueAt;

    /** Until when it has chosen to wait, and under what limit. */
    long readyAt;

    double limit;

    Held(JobView job, double stretch, long run, long latestStart, long dueAt) {
      this.dueAt = dueAt;
      this.job = job;
      this.stretch = stretch;
      this.run = run;
      this.latestStart = latestStart;
    }

    long cores() {
      return Math.round(job.cores() * stretch);
    }

    /** With less slack than its own length or an hour, a job is itself part of the urgent load. */
    boolean couldWait() {
      return latestStart - job.arrival() >= Math.max(run, Time.HOUR);
    }

    double work() {
      return job.work() * stretch;
    }
  }

  private static final Comparator<Held> BY_URGENCY =
      Comparator.<Held>comparingLong(held -> held.latestStart)
          .thenComparingLong(held -> held.job.serial());

  private final PolicyContext context;
  private final MeritOrder order;
  private final IntPredicate sites;
  private final LoadShares shares;
  private final PreferredSites preferred;
  private final Consumer<JobView> release;
  private final Runnable newStep;
  private final CostForecast costs;
  private final DueWork due;
  private final StartGuard guards = new StartGuard();
  private final CoalescingTimer nextReview;
  private final Map<Long, Held> bySerial = new HashMap<>();
  private final TreeSet<Held> ready = new TreeSet<>(BY_URGENCY);
  private final TreeSet<Held> waiting =
      new TreeSet<>(Comparator.<Held>comparingLong(held -> held.dueAt).thenComparing(BY_URGENCY));
  private final TreeSet<Held> waitingByTime =
      new TreeSet<>(Comparator.<Held>comparingLong(held -> held.readyAt).thenComparing(BY_URGENCY));
  private long stepEnd;
  private @Nullable CostLimits lastLimits;

  DeferredJobs(
      PolicyContext context,
      MeritOrder order,
      IntPredicate sites,
      LoadShares shares,
      PreferredSites preferred,
      Supplier<LoadShares.Share> share,
      Consumer<JobView> release,
      Runnable newStep) {
    this.context = context;
    this.order = order;
    this.sites = sites;
    this.shares = shares;
    this.preferred = preferred;
    this.release = release;
    this.newStep = newStep;
    this.costs = new CostForecast(context, order, sites);
    this.due = new DueWork(context, costs, shares, share);
    this.nextReview = new CoalescingTimer(context, this::review);
  }

  void add(JobView job, double stretch, long run, long lastInTime) {
    long latestStart = Math.max(context.now(), due.lastRoomBy(lastInTime));
    double capacity = costs.until(context.now()).get(0).capacity();
    long wait = guards.of(context.now(), run, Cores.toCores(job.cores()) * stretch / capacity);
    long guard = due.lightLoad() ? 0 : Math.min(wait, (latestStart - context.now()) / 2);
    Held held = new Held(job, stretch, run, latestStart, latestStart - guard);
    bySerial.put(job.serial(), held);
    ready.add(held);
    due.add(held.dueAt, latestStart + run, held.work());
    nextReview.runWithin(0);
  }

  /** Does nothing for a job that is not here. */
  void remove(JobView job) {
    Held held = bySerial.remove(job.serial());
    if (held != null) {
      ready.remove(held);
      waiting.remove(held);
      waitingByTime.remove(held);
      due.remove(held.dueAt, held.work());
    }
  }

  /** Plans every job again. */
  void sitesChanged() {
    costs.forget();
    due.forgetLimits();
    List.copyOf(waiting).forEach(this::makeReady);
    nextReview.runWithin(0);
  }

  private void review() {
    long now = context.now();
    CostLimits limits = due.limits();
    while (!waitingByTime.isEmpty() && waitingByTime.first().readyAt <= now) {
      makeReady(waitingByTime.first());
    }
    CostForecast.Step step = costs.until(now).get(0);
    if (step.to() != stepEnd) {
      newStep.run();
    }
    if (step.to() != stepEnd || !limits.equals(lastLimits)) {
      reconsiderWaiting(limits, step);
      stepEnd = step.to();
      lastLimits = limits;
    }
    boolean released = releaseReady(limits, step.leastCost());
    if (!ready.isEmpty()) {
      long pause = Math.min(Tuning.SLOT, Tuning.SLOW_PERIOD * (released ? 1 : order.spread()));
      // At random, so that balancers do not all take the same room at once.
      nextReview.runWithin(
          Math.min(1 + context.random().nextLong(pause), ready.first().latestStart - now));
    }
    if (!waiting.isEmpty()) {
      nextReview.runWithin(Math.min(stepEnd, waitingByTime.first().readyAt) - now);
    }
  }

  /** More work may have come since these jobs chose to wait, so that they need the present too. */
  private void reconsiderWaiting(CostLimits limits, CostForecast.Step step) {
    waiting.stream()
        .takeWhile(held -> step.leastCost() <= limits.of(held.dueAt))
        .filter(held -> step.to() != stepEnd || limits.of(held.dueAt) > held.limit)
        .toList()
        .forEach(this::makeReady);
  }

  /** Takes this balancer's share of the room, and at least one job. Returns whether any left. */
  private boolean releaseReady(CostLimits limits, double leastCost) {
    long now = context.now();
    long taken = 0;
    CheapRoom cheap = null;
    double room = 0;
    double roomCost = Double.NaN;
    while (!ready.isEmpty()) {
      Held held = ready.first();
      double limit = limits.of(held.dueAt);
      // Work that does not fit queues at the sites, but not yet where it would take their reserves.
      boolean mayStay =
          limit != Double.POSITIVE_INFINITY || (preferred.reserves().any() && held.dueAt > now);
      if (held.latestStart > now && mayStay) {
        held.readyAt =
            limit == Double.POSITIVE_INFINITY
                ? now
                : costs.bestStart(
                    held.run,
                    held.latestStart,
                    limits.ofRun(held.dueAt, held.latestStart + held.run));
        if (held.readyAt > now) {
          held.limit = limit;
          waiting.add(ready.pollFirst());
          waitingByTime.add(held);
          continue;
        }
        if (cheap == null || roomCost != Math.max(limit, leastCost) || preferred.reserves().any()) {
          roomCost = Math.max(limit, leastCost);
          cheap =
              new CheapRoom(
                  context,
                  order,
                  sites,
                  roomCost,
                  site -> held.couldWait() ? preferred.reserves().keptFree(site, held.run) : 0);
          room = (double) (cheap.total() + taken);
        }
        if (taken + held.cores() > room * (taken == 0 ? 1 : due.share())
            || !cheap.fits(held.job)
            || crowdsOutUrgentWork(held, taken)) {
          break;
        }
        preferred.limit(held.job, roomCost);
      }
      taken += held.cores();
      shares.released(held.cores(), held.run, held.couldWait());
      remove(held.job);
      if (now > held.job.arrival() + Tuning.PERIOD) {
        context.count("batchJobsPutOff", 1);
      }
      release.accept(held.job);
    }
    return taken > 0;
  }

  /** Other balancers take their shares of the same room, and no report shows that yet. */
  private boolean crowdsOutUrgentWork(Held held, long taken) {
    double byOthers = (double) taken / due.share() - (double) taken;
    return held.couldWait()
        && !shares.urgent().leavesRoom(order, byOthers + (double) held.cores(), held.run);
  }

  private void makeReady(Held held) {
    waiting.remove(held);
    waitingByTime.remove(held);
    ready.add(held);
  }
}
