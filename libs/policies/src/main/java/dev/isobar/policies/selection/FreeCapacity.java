package dev.isobar.policies.selection;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;

/** How much a site could still take, by its last report and this balancer's placements since. */
public final class FreeCapacity {
  private FreeCapacity() {}

  /** How many jobs like this one the site's awake servers could start now. */
  public static long now(PolicyContext context, JobView job, int index) {
    Site site = context.federation().site(index);
    LoadReport report = context.report(index);
    long awake = report.awakeServers();
    long free =
        awake * site.serverCapacity() - (job.call() ? report.used() : taken(context, index));
    if (free <= 0 || (!job.call() && report.queuedJobs() > 0)) {
      return 0;
    }
    long size = site.footprint(job.kind(), job.cores());
    long placed = context.unreportedDemand(index);
    long room = (free - placed) / size;
    if (job.call()) {
      long byCores = awake * (site.serverCallCapacity() / size) - report.callDemand() / size;
      long byCount = awake * site.limits().callsPerServer() - report.calls();
      room = Math.min(room, Math.min(byCores, byCount) - placed / size);
    }
    int gpus = job.options().gpus();
    if (gpus > 0) {
      room = Math.min(room, (awake * site.gpusPerServer() - context.gpuDemand(index)) / gpus);
    }
    return Math.max(0, room);
  }

  /** The capacity that running jobs hold, or that jobs will take when their data has arrived. */
  public static long taken(PolicyContext context, int site) {
    LoadReport report = context.report(site);
    if (report.queuedJobs() > 0 || !context.federation().network().limited()) {
      return report.used();
    }
    long capacity = context.federation().site(site).capacity();
    return Math.max(report.used(), Math.min(report.demand(), capacity));
  }

  /** The capacity that no job asks for, sleeping servers included; negative for a backlog. */
  public static long onceAwake(PolicyContext context, int site) {
    return context.federation().site(site).capacity() - context.demand(site);
  }

  /** The same as a job sees it: if it needs GPUs, no greater a share than of those is free. */
  public static long onceAwake(PolicyContext context, JobView job, int site) {
    return job.options().gpus() == 0
        ? onceAwake(context, site)
        : Math.round(context.federation().site(site).capacity() * (1 - context.load(site)));
  }

  /** Demand per awake core with this job added; infinite for a site that is all asleep. */
  public static double awakeLoad(PolicyContext context, JobView job, int index) {
    Site site = context.federation().site(index);
    double demand = context.demand(index) + site.footprint(job.kind(), job.cores());
    return demand / (context.report(index).awakeServers() * site.serverCapacity());
  }
}
