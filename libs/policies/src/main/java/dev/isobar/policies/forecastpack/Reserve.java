package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.FreeCapacity;

/**
 * The last free cores of the federation, which are kept for calls. Batch jobs that queued at the
 * sites would take each core as it frees up, for as long as an overload lasts.
 */
final class Reserve {
  /** Held jobs start only at a plan, so holding shorter ones would leave many cores idle. */
  private static final long MIN_HELD = Tuning.SLOW_PERIOD / 2;

  private final PolicyContext context;
  private final boolean batchGivesWay;
  private double keptCores;

  /** NaN until a batch job asks, since it takes a pass over the sites. */
  private double spareCores = Double.POSITIVE_INFINITY;

  Reserve(PolicyContext context) {
    this.context = context;
    this.batchGivesWay = SiteFacts.of(context).allTimeShared();
  }

  /** Keeps this many cores, but at most half of what calls leave, so that batch work goes on. */
  void keep(double cores) {
    keptCores = cores;
    spareCores = cores == 0 || batchGivesWay ? Double.POSITIVE_INFINITY : Double.NaN;
  }

  private double spareCores() {
    if (!Double.isNaN(spareCores)) {
      return spareCores;
    }
    long free = 0;
    long leftByCalls = 0;
    for (int site = 0; site < context.sites(); site++) {
      if (context.inService(site)) {
        long capacity = context.federation().site(site).capacity();
        free += Math.max(0, FreeCapacity.onceAwake(context, site));
        leftByCalls += Math.max(0, capacity - context.report(site).callDemand());
      }
    }
    spareCores = Cores.toCores(free) - Math.min(keptCores, Cores.toCores(leftByCalls) / 2);
    return spareCores;
  }

  /** Any spare capacity lets a job through, or narrow jobs would keep a wide one out for good. */
  boolean allows(JobView job) {
    return spareCores() > 0 || job.estimate() < MIN_HELD;
  }

  void spend(double cores) {
    spareCores = spareCores() - cores;
  }
}
