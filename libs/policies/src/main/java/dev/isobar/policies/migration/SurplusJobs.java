package dev.isobar.policies.migration;

import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.SiteJob;
import dev.isobar.policies.selection.DataCost;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Moves jobs off a balancer's own site, and remembers them until the site's next report. The policy
 * must watch its own jobs and load.
 */
public final class SurplusJobs {

  private final PolicyContext context;
  private final Predicate<SiteJob> mayLeave;
  private final BiPredicate<JobView, Integer> mayGoTo;
  private final Set<Long> leaving = new HashSet<>();
  private long leavingDemand;
  private long leavingGpus;

  /** The jobs of the present search that were not worth moving. */
  private int tooHeavy;

  /** {@code mayLeave} may look only at a job's kind and whether it runs. */
  public SurplusJobs(PolicyContext context, Predicate<SiteJob> mayLeave) {
    this(context, mayLeave, (job, site) -> true);
  }

  /** {@code mayGoTo} may look at anything, so a search pays for each job that it turns down. */
  public SurplusJobs(
      PolicyContext context, Predicate<SiteJob> mayLeave, BiPredicate<JobView, Integer> mayGoTo) {
    this.mayGoTo = mayGoTo;
    this.context = context;
    this.mayLeave = mayLeave;
  }

  /** Call it on each of the site's own reports. */
  public void reported() {
    leaving.clear();
    leavingDemand = 0;
    leavingGpus = 0;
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
    return give(to, keep, wanted, room, context.site().gpus() == 0 ? 0 : freeGpus(to), reason);
  }

  /**
   * The same where the other site's free GPUs are known otherwise than from its report. A running
   * job leaves only for free GPUs, since it would else give up its own to queue there.
   */
  public long give(int to, long keep, long wanted, long room, long gpus, String reason) {
    long gpusBefore = leavingGpus;
    Site receiver = context.federation().site(to);
    long[] given = {0};
    tooHeavy = 0;
    context.visitMovableJobs(
        own -> {
          JobView job = own.job();
          long here = context.site().footprint(job.kind(), job.cores());
          long there = receiver.footprint(job.kind(), job.cores());
          if (given[0] >= wanted
              || given[0] + there > room
              || here > demand() - keep
              || (own.running()
                  && job.options().gpus() > Math.max(0, gpus - (leavingGpus - gpusBefore)))
              || !mayLeave.test(own)
              || !context.eligible(job, to)) {
            return false;
          }
          if (!DataCost.worthMoving(context, own, to)) {
            return ++tooHeavy < DataCost.MAX_PASSED_OVER;
          }
          if (move(job, to, reason)) {
            given[0] += there;
          }
          return true;
        });
    return given[0];
  }

  /** Whether the jobs that stay ask for more GPUs than the site has. */
  public boolean lacksGpus() {
    return context.site().gpus() > 0
        && context.gpuDemand(context.self()) - leavingGpus > context.site().gpus();
  }

  /**
   * Moves the oldest queued jobs that need GPUs, while this site lacks some and the other has
   * {@code room} and {@code gpus} for them. Returns how much went, in millionths of a core.
   */
  public long giveForGpus(int to, long room, long gpus, String reason) {
    long before = leavingDemand;
    tooHeavy = 0;
    long gpusBefore = leavingGpus;
    context.visitMovableJobs(
        own -> {
          JobView job = own.job();
          int needed = job.options().gpus();
          if (needed == 0
              || own.running()
              || !lacksGpus()
              || leavingGpus - gpusBefore + needed > gpus
              || leavingDemand - before + job.cores() > room
              || !mayLeave.test(own)
              || !context.eligible(job, to)) {
            return false;
          }
          if (!DataCost.worthMoving(context, own, to)) {
            return ++tooHeavy < DataCost.MAX_PASSED_OVER;
          }
          move(job, to, reason);
          return true;
        });
    return leavingDemand - before;
  }

  /** The GPUs of a site that no job asks for, by its report. */
  public long freeGpus(int site) {
    return context.federation().site(site).gpus() - context.gpuDemand(site);
  }

  /** Returns false if the job is leaving already, or may not go there. */
  private boolean move(JobView job, int to, String reason) {
    if (!mayGoTo.test(job, to) || !leaving.add(job.serial())) {
      return false;
    }
    context.note(reason);
    context.move(job.serial(), context.self(), to);
    leavingDemand += context.site().footprint(job.kind(), job.cores());
    leavingGpus += job.options().gpus();
    return true;
  }
}
