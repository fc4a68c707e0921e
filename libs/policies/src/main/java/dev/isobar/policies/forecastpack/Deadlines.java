package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.FreeCapacity;
import java.util.function.IntPredicate;

/** The time by which the policy plans to have a job done, and the sites that can keep to it. */
final class Deadlines {
  private Deadlines() {}

  static boolean stated(JobView job) {
    return !job.call() && job.options().deadline() != Time.UNSET;
  }

  /** A slot before its deadline, for delays that no plan foresees; never, if it has none. */
  static long aim(JobView job) {
    return stated(job) ? job.arrival() + job.options().deadline() - Tuning.SLOT : Time.NEVER;
  }

  static boolean met(JobView job, double end) {
    return end <= (double) aim(job);
  }

  static boolean allowsWaking(JobView job, Site site) {
    return !stated(job)
        || job.estimate() / site.effectiveSpeed() + (double) site.power().wakeTime()
            < (double) job.options().deadline();
  }

  /** The eligible sites that would end a held job in time or, if none would, soonest. */
  static IntPredicate sitesFor(PolicyContext context, JobView job) {
    if (!stated(job)) {
      return site -> context.eligible(job, site);
    }
    double soonest = Double.POSITIVE_INFINITY;
    for (int site = 0; site < context.sites() && !met(job, soonest); site++) {
      if (context.eligible(job, site)) {
        soonest = Math.min(soonest, end(context, job, site));
      }
    }
    double latest = Math.max(soonest, (double) aim(job));
    return site -> context.eligible(job, site) && end(context, job, site) <= latest;
  }

  /** When a job that is sent to a site now is expected to end. */
  static double end(PolicyContext context, JobView job, int site) {
    return context.now()
        + context.transferTime(job, site)
        + waitAt(context, job, site)
        + job.estimate() / context.federation().site(site).effectiveSpeed();
  }

  /** On a full site a job waits for all the work there, which is taken to be of its own shape. */
  static double waitAt(PolicyContext context, JobView job, int index) {
    if (FreeCapacity.now(context, job, index) > 0) {
      return 0;
    }
    Site site = context.federation().site(index);
    if (Resources.roomFor(context, job, index, 0) && !Resources.exhausted(context.report(index))) {
      return (double) site.power().wakeTime();
    }
    double work = context.work(index) * Resources.stretch(job, site);
    return Time.SECOND * work / (Cores.toCores(site.capacity()) * site.effectiveSpeed());
  }
}
