package dev.isobar.policies.migration;

import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.SiteJob;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Moves jobs off a balancer's own site, and remembers them until the site's next report. The policy
 * must watch its own jobs and load.
 */
public final class SurplusJobs {

  private final PolicyContext context;
  private final Predicate<SiteJob> mayLeave;
  private final Set<Long> leaving = new HashSet<>();
  private long leavingDemand;

  /** {@code mayLeave} may look only at a job's kind and whether it runs. */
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
    long[] given = {0};
    context.visitMovableJobs(
        own -> {
          JobView job = own.job();
          long here = context.site().footprint(job.kind(), job.cores());
          long there = receiver.footprint(job.kind(), job.cores());
          if (given[0] >= wanted
              || given[0] + there > room
              || here > demand() - keep
              || !mayLeave.test(own)
              || !context.eligible(job, to)) {
            return false;
          }
          if (leaving.add(job.serial())) {
            context.note(reason);
            context.move(job.serial(), context.self(), to);
            leavingDemand += here;
            given[0] += there;
          }
          return true;
        });
    return given[0];
  }
}
