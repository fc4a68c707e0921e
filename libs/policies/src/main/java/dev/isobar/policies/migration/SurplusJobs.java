package dev.isobar.policies.migration;

import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.SiteJob;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Moves jobs off a balancer's own site, and remembers them until the site's next report. The policy
 * must watch its own jobs and load.
 */
public final class SurplusJobs {
  /** Bounds the scan of a long queue of jobs that cannot go to the receiver. */
  private static final int MAX_MISSES = 32;

  private final PolicyContext context;
  private final Predicate<SiteJob> mayLeave;
  private final Set<Long> leaving = new HashSet<>();
  private long leavingDemand;

  public SurplusJobs(PolicyContext context, Predicate<SiteJob> mayLeave) {
    this.context = context;
    this.mayLeave = mayLeave;
  }

  /** Call it on each of the site's own reports. */
  public void reported() {
    leaving.clear();
    leavingDemand = 0;
  }

  /** The site's demand, without the jobs that are being moved away. */
  public long demand() {
    return Math.max(0, context.demand(context.self()) - leavingDemand);
  }

  /**
   * Moves the oldest jobs to a site until it has what it wants, and returns how much went. Amounts
   * are in millionths of a core.
   *
   * @param keep this site's demand stays at least this
   * @param room the other site gets no more than this
   */
  public long give(int to, long keep, long wanted, long room, String reason) {
    Site receiver = context.federation().site(to);
    long spare = demand() - keep;
    long given = 0;
    int misses = 0;
    Iterator<SiteJob> jobs = context.ownJobs().iterator();
    while (given < wanted && spare > 0 && misses < MAX_MISSES && jobs.hasNext()) {
      SiteJob own = jobs.next();
      JobView job = own.job();
      if (!own.movable() || !mayLeave.test(own) || leaving.contains(job.serial())) {
        continue;
      }
      long here = context.site().footprint(job.kind(), job.cores());
      long there = receiver.footprint(job.kind(), job.cores());
      if (here > spare || given + there > room || !context.eligible(job, to)) {
        misses++;
        continue;
      }
      context.note(reason);
      context.move(job.serial(), context.self(), to);
      leaving.add(job.serial());
      leavingDemand += here;
      spare -= here;
      given += there;
    }
    return given;
  }
}
