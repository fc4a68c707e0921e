package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;

/**
 * Estimates how much of the federation's load cannot be put off, and how much of the rest is this
 * balancer's. Other balancers are taken to have the same mix of batch jobs.
 */
final class LoadShares {
  /** The fixed load is in cores of speed 1. */
  record Share(double fixedLoad, double ofFlexible) {}

  private final PolicyContext context;
  private final DailyMean allCalls;
  private final DailyMean allBatch;
  private final DailyMean ownFixed;
  private final DailyMean ownPlaced;
  private DemandSample sample = DemandSample.EMPTY;

  LoadShares(PolicyContext context) {
    this.context = context;
    this.allCalls = new DailyMean(context);
    this.allBatch = new DailyMean(context);
    this.ownFixed = new DailyMean(context);
    this.ownPlaced = new DailyMean(context);
  }

  void sampled(DemandSample next) {
    allCalls.addSteadily(sample.calls());
    allBatch.addSteadily(sample.batch());
    sample = next;
  }

  void notPutOff(JobView job) {
    ownFixed.add(job.work());
  }

  void placed(JobView job) {
    ownPlaced.add(job.work());
  }

  /** For jobs that can run anywhere. */
  Share ofFederation() {
    // While next to nothing has run, every balancer has an equal share.
    double prior = context.site().coresPerServer();
    double share =
        Math.min(
            1, (ownPlaced.perSecond() + prior) / (allBatch.perSecond() + prior * context.sites()));
    return new Share(allCalls.perSecond() + ownFixed.perSecond() / share, share);
  }

  /** For jobs that are planned for one site. Only this balancer has those pinned to its own. */
  Share ofSite(int site, boolean pinned) {
    Share all = ofFederation();
    Site there = context.federation().site(site);
    return new Share(
        Math.min(all.fixedLoad(), there.cores() * there.effectiveSpeed()),
        pinned ? 1 : all.ofFlexible());
  }
}
