package dev.isobar.core.broker;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Site;

/**
 * Chooses the balancer for a job whose home is out of service. The sites that could run the job
 * take turns, in proportion to their size, so that a lost site's load does not fall on one of them.
 */
final class StandIns {
  private final Federation federation;
  private final Membership members;

  /** By kind of job and site: how many jobs short of its share the site is. */
  private final double[][] owed;

  StandIns(Federation federation, Membership members) {
    this.federation = federation;
    this.members = members;
    this.owed = new double[JobKind.values().length][federation.size()];
  }

  /** Some site in service must be able to run the job. O(sites). */
  int next(Job job, int home) {
    double[] sizes = new double[federation.size()];
    double total = 0;
    for (int site = 0; site < sizes.length; site++) {
      if (members.inService(site) && federation.canRun(job, home, site)) {
        sizes[site] = size(federation.site(site), job);
        total += sizes[site];
      }
    }
    double[] shortfall = owed[job.kind().ordinal()];
    int chosen = -1;
    for (int site = 0; site < sizes.length; site++) {
      if (sizes[site] > 0) {
        shortfall[site] += sizes[site] / total;
        chosen = chosen < 0 || shortfall[site] > shortfall[chosen] ? site : chosen;
      }
    }
    shortfall[chosen]--;
    return chosen;
  }

  /** How many such calls a site carries, or how much batch work it does in a second. */
  private static double size(Site site, Job job) {
    if (job.kind() == JobKind.BATCH) {
      return site.cores() * site.effectiveSpeed();
    }
    long byCores = site.serverCallCapacity() / site.footprint(job.kind(), job.cores());
    return (double) site.servers() * Math.min(byCores, site.limits().callsPerServer());
  }
}
