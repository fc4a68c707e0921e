package dev.isobar.simulator.floor;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import java.util.List;

/** The work that a floor must do, and the least that it costs beyond the sites' standing draw. */
final class Demand {
  /** Gives the merit order of some capacity between two times. */
  @FunctionalInterface
  interface Ordering {
    MeritOrder of(List<Supply> supplies, long from, long to);
  }

  private final Federation federation;
  private final Span measure;
  private final double fastest;

  /** Calls, and batch jobs without a deadline. */
  private final WorkProfile fixed;

  private final WorkProfile calls;

  // Jobs with a deadline, done as early as they could be, and as late.
  private final WorkProfile released;
  private final WorkProfile due;
  private final List<WorkProfile> profiles;

  private long largestCall;
  private boolean anyDeferrable;

  Demand(Federation federation) {
    this.federation = federation;
    measure = federation.rules().measure();
    fastest = federation.highestSpeed();
    fixed = new WorkProfile(measure);
    calls = new WorkProfile(measure);
    released = new WorkProfile(measure);
    due = new WorkProfile(measure);
    profiles = List.of(fixed, calls, released, due);
  }

  /** From now on, work that cannot be put off takes this many more speed-1 cores. */
  void change(long now, double ofAll, double ofCalls) {
    fixed.cover(now);
    fixed.change(now, ofAll);
    if (ofCalls != 0) {
      calls.cover(now);
      calls.change(now, ofCalls);
    }
  }

  /** Adds work that has been done, and cannot be put off. A negative rate takes work back. */
  void add(long from, long to, double rate, boolean call) {
    change(from, rate, call ? rate : 0);
    change(to, -rate, call ? -rate : 0);
  }

  void sawCall(long cores) {
    largestCall = Math.max(largestCall, cores);
  }

  /** Adds the work of a job with a deadline. If it missed that, it may end as late as it did. */
  void addDeferrable(Job job, double work, long ended) {
    long latestEnd = Math.max(ended, Time.plus(job.arrival(), job.options().deadline()));
    if (ended <= measure.to()) {
      latestEnd = Math.min(latestEnd, measure.to());
    }
    long earliestEnd = job.arrival() + (long) (job.duration() / fastest);
    long slack = Math.max(0, latestEnd - earliestEnd);
    // What could be done before the measured span costs nothing.
    long from = Math.max(job.arrival(), measure.from());
    if (from < earliestEnd) {
      double rate = work / Time.toSeconds(earliestEnd - job.arrival());
      released.cover(ended);
      released.add(from, earliestEnd, rate);
      due.cover(ended);
      due.add(from + slack, earliestEnd + slack, rate);
      anyDeferrable = true;
    }
  }

  boolean anyDeferrable() {
    return anyDeferrable;
  }

  /** Up to the end of the measured span. Calls alone may cost more, where lines limit a server. */
  double leastCost(long end, Ordering ordering) {
    List<Supply> all = Supply.of(federation);
    double cost = leastCost(all, end, ordering);
    List<Supply> forCalls = largestCall == 0 ? all : Supply.forCalls(federation, largestCall);
    return forCalls.equals(all)
        ? cost
        : Math.max(cost, leastCost(calls, false, forCalls, end, ordering));
  }

  /** Of all the work, on these supplies. */
  double leastCost(List<Supply> supplies, long end, Ordering ordering) {
    profiles.forEach(profile -> profile.cover(end));
    return leastCost(fixed, anyDeferrable, supplies, end, ordering);
  }

  /** Cost is convex in demand, so an interval's mean demand costs no more than its true one. */
  private double leastCost(
      WorkProfile profile, boolean defers, List<Supply> supplies, long end, Ordering ordering) {
    double[] work = profile.until(end);
    double[] releases = defers ? released.until(end) : new double[work.length];
    double[] dues = defers ? due.until(end) : releases;
    DeferredWork deferred = new DeferredWork();
    MeritOrder order = null;
    double cost = 0;
    for (int index = 0; index < work.length; index++) {
      long from = profile.start(index);
      long to = Math.min(end, profile.start(index + 1));
      deferred.release(releases[index]);
      if (to > from && (work[index] > 0 || deferred.isWaiting())) {
        if (order == null || to > order.holdsUntil()) {
          order = ordering.of(supplies, from, to);
        }
        double seconds = Time.toSeconds(to - from);
        double busy = Math.max(0, work[index]) / seconds;
        cost += order.costOf(busy) * seconds;
        if (deferred.isWaiting()) {
          deferred.offer(order, busy, seconds);
          deferred.fallDue(Math.max(0, dues[index]));
        }
      }
    }
    if (measure.to() == Time.NEVER) {
      // The span ends with the run, by when all this work was done.
      deferred.fallDue(Double.POSITIVE_INFINITY);
    }
    return cost + deferred.cost();
  }
}
