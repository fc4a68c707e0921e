package dev.isobar.policies.selection;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import java.util.function.DoubleUnaryOperator;

/** When a batch job should complete on a site, in seconds from now, by the site's last report. */
public final class Completion {
  private static final double LEAST_WAIT = 1e-3;

  private Completion() {}

  /** What a policy that places by completion does with a call. */
  public static void placeCall(PolicyContext context, JobView call) {
    context.note("a call has no estimate, so it goes to the least demand per core");
    context.place(call, EligibleSites.lowest(context, call, context::load));
  }

  /** A full site is taken to be free once it has done all its estimated work. */
  public static double seconds(PolicyContext context, JobView job, int index) {
    return seconds(context, job, index, backlog -> backlog);
  }

  /**
   * The same for a policy that knows more of the queue.
   *
   * @param queueing gives the wait for cores from the seconds in which a full site would do all its
   *     work
   */
  public static double seconds(
      PolicyContext context, JobView job, int index, DoubleUnaryOperator queueing) {
    Site site = context.federation().site(index);
    LoadReport report = context.report(index);
    long demand = context.demand(index) + job.cores();
    int gpus = job.options().gpus();
    long gpuDemand = gpus == 0 ? 0 : context.gpuDemand(index) + gpus;
    double run = Time.toSeconds(job.estimate()) / site.effectiveSpeed();
    double wait = Time.toSeconds(context.federation().network().delay(context.self(), index));
    if (Math.min(demand, site.capacity()) > report.awakeServers() * site.serverCapacity()
        || Math.min(gpuDemand, site.gpus()) > (long) report.awakeServers() * site.gpusPerServer()) {
      wait += Time.toSeconds(site.power().wakeTime());
    }
    // The queue drains while the inputs are on their way.
    double transfer = Time.toSeconds(context.transferTime(job, index));
    if (gpuDemand > site.gpus()
        && (double) gpuDemand / site.gpus() > (double) demand / site.capacity()) {
      // Reports have no work by GPU, so the jobs there are taken to be equally long.
      double each = context.work(index) / Math.max(1, Cores.toCores(context.demand(index)));
      double forGpus =
          Math.max(LEAST_WAIT, each / site.effectiveSpeed()) * (gpuDemand - gpus) / site.gpus();
      return wait + Math.max(transfer, forGpus) + run;
    }
    if (demand <= site.capacity()) {
      return wait + transfer + run;
    }
    if (site.queue() == QueueDiscipline.TIME_SHARED) {
      return wait + transfer + run * demand / site.capacity();
    }
    double backlog = context.work(index) / (site.cores() * site.effectiveSpeed());
    double sinceReport = report.used() == 0 ? 0 : Time.toSeconds(context.now() - report.at());
    // Work that runs past its estimate still holds its cores, so a full site never ties a free one.
    double forCores =
        Math.max(
            queueing.applyAsDouble(backlog - sinceReport), LEAST_WAIT * demand / site.capacity());
    return wait + Math.max(transfer, forCores) + run;
  }
}
