package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;

/** What a job holds while it runs, or a site has. Cores are in millionths. */
record Resources(long cores, long gpus, double memory, double bandwidth) {
  static Resources of(Site site) {
    SiteLimits limits = site.limits();
    return new Resources(site.capacity(), site.gpus(), limits.memory(), limits.bandwidth());
  }

  static Resources of(JobView job, Site site) {
    JobOptions options = job.options();
    return new Resources(
        site.footprint(job.kind(), job.cores()),
        options.gpus(),
        options.memory(),
        options.bandwidth());
  }

  /**
   * How many times its own cores a job takes from jobs like it. That is above 1 if they would run
   * out of the site's GPUs, memory or bandwidth first.
   */
  static double stretch(JobView job, Site site) {
    Resources all = of(site);
    Resources one = of(job, site);
    double atOnce =
        Math.min(
            fitting((double) one.gpus, (double) all.gpus),
            Math.min(fitting(one.memory, all.memory), fitting(one.bandwidth, all.bandwidth)));
    return Math.max(1, all.cores / (Math.max(1, atOnce) * one.cores));
  }

  /**
   * Whether a site would have room for a job after this many more millionths of a core. No report
   * shows memory or bandwidth, so the jobs there are taken to hold as much for each core as it
   * does.
   */
  static boolean roomFor(PolicyContext context, JobView job, int index, long more) {
    Site site = context.federation().site(index);
    long demand = context.demand(index) + more + site.footprint(job.kind(), job.cores());
    double jobs = (double) demand / site.footprint(job.kind(), job.cores());
    return context.hasRoom(job, index)
        && demand <= site.capacity()
        && jobs * job.options().memory() <= site.limits().memory()
        && jobs * job.options().bandwidth() <= site.limits().bandwidth();
  }

  /** Whether a site's jobs queue for something other than a waking server. */
  static boolean exhausted(LoadReport report) {
    return report.queuedJobs() > 0 && report.wakingServers() == 0;
  }

  private static double fitting(double one, double all) {
    return one == 0 ? Double.POSITIVE_INFINITY : Math.floor(all / one);
  }

  Resources plus(Resources other) {
    return new Resources(
        cores + other.cores, gpus + other.gpus, memory + other.memory, bandwidth + other.bandwidth);
  }

  Resources minus(Resources other) {
    return new Resources(
        cores - other.cores, gpus - other.gpus, memory - other.memory, bandwidth - other.bandwidth);
  }

  /** Whether this is negative in something that the other has. */
  boolean lacksAnyOf(Resources other) {
    return (cores < 0 && other.cores > 0)
        || (gpus < 0 && other.gpus > 0)
        || (memory < 0 && other.memory > 0)
        || (bandwidth < 0 && other.bandwidth > 0);
  }
}
