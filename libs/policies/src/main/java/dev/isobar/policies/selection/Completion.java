package dev.isobar.policies.selection;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;

/** When one batch job should complete on a site, in seconds from now, by the site's last report. */
public final class Completion {
  /** What a policy knows of a full site's queue. */
  public interface Queueing {
    /** The wait for cores, from the seconds in which the site would do all its work. */
    double seconds(int site, double backlog);
  }

  private static final double LEAST_WAIT = 1e-3;

  private final PolicyContext context;
  private final Federation federation;
  private final JobView job;
  private final Queueing queueing;
  private final int self;
  private final long cores;
  private final int gpus;
  private final double estimate;

  /** A full site is taken to be free once it has done all its estimated work. */
  public Completion(PolicyContext context, JobView job) {
    this(context, job, (site, backlog) -> backlog);
  }

  public Completion(PolicyContext context, JobView job, Queueing queueing) {
    this.context = context;
    this.federation = context.federation();
    this.job = job;
    this.queueing = queueing;
    this.self = context.self();
    this.cores = job.cores();
    this.gpus = job.options().gpus();
    this.estimate = Time.toSeconds(job.estimate());
  }

  /** What a policy that places by completion does with a call. */
  public static void placeCall(PolicyContext context, JobView call) {
    context.note("a call has no estimate, so it goes to the least demand per core");
    context.place(call, EligibleSites.lowest(context, call, context::load));
  }

  /** The seconds that a site needs for all its estimated work. */
  static double backlog(PolicyContext context, int index) {
    Site site = context.federation().site(index);
    return context.work(index) / (site.cores() * site.effectiveSpeed());
  }

  /** The eligible site where it should complete first, ties at random. O(sites). */
  public int soonestSite() {
    return EligibleSites.lowest(context, job, this::at);
  }

  public double at(int index) {
    Site site = federation.site(index);
    LoadReport report = context.report(index);
    long demand = report.demand() + context.unreportedDemand(index) + cores;
    long gpuDemand = gpus == 0 ? 0 : context.gpuDemand(index) + gpus;
    double run = estimate / site.effectiveSpeed();
    double wait = Time.toSeconds(federation.network().delay(self, index));
    if (report.awakeServers() < site.servers() && wakesServers(site, report, demand, gpuDemand)) {
      wait += Time.toSeconds(site.power().wakeTime());
    }
    // The queue drains while the inputs are on their way.
    double transfer =
        federation.network().limited() ? Time.toSeconds(context.transferTime(job, index)) : 0;
    if (gpus > 0
        && gpuDemand > site.gpus()
        && (double) gpuDemand / site.gpus() > (double) demand / site.capacity()) {
      return wait + Math.max(transfer, waitForGpus(index, gpuDemand - gpus)) + run;
    }
    if (demand <= site.capacity()) {
      return wait + transfer + run;
    }
    if (site.queue() == QueueDiscipline.TIME_SHARED) {
      return wait + transfer + run * demand / site.capacity();
    }
    return wait + Math.max(transfer, waitForCores(index, report, demand)) + run;
  }

  private static boolean wakesServers(Site site, LoadReport report, long demand, long gpuDemand) {
    return Math.min(demand, site.capacity()) > report.awakeServers() * site.serverCapacity()
        || Math.min(gpuDemand, site.gpus()) > (long) report.awakeServers() * site.gpusPerServer();
  }

  /** Reports have no work by GPU, so the jobs there are taken to be equally long. */
  private double waitForGpus(int index, long gpusAhead) {
    Site site = federation.site(index);
    double each = context.work(index) / Math.max(1, Cores.toCores(context.demand(index)));
    return Math.max(LEAST_WAIT, each / site.effectiveSpeed()) * gpusAhead / site.gpus();
  }

  private double waitForCores(int index, LoadReport report, long demand) {
    double sinceReport = report.used() == 0 ? 0 : Time.toSeconds(context.now() - report.at());
    // Work that runs past its estimate still holds its cores, so a full site never ties a free one.
    return Math.max(
        queueing.seconds(index, backlog(context, index) - sinceReport),
        LEAST_WAIT * demand / federation.site(index).capacity());
  }
}
