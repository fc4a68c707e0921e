package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.PolicyContext;

/**
 * The reported demand on some sites, in cores of speed 1.
 *
 * @param callSize the mean demand of one call
 */
record DemandSample(double calls, double batch, double callSize) {
  static final DemandSample EMPTY = new DemandSample(0, 0, 0.05);

  /** The next sample. While no call runs, it keeps this one's call size. */
  DemandSample next(PolicyContext context, int[] sites) {
    double callDemand = 0;
    double batchDemand = 0;
    double count = 0;
    for (int index : sites) {
      LoadReport report = context.report(index);
      Site site = context.federation().site(index);
      double weight = 1;
      if (context.inService(index)) {
        batchDemand += batch(site, report);
      } else {
        // The callers of a site that has left service soon call the others.
        weight = Math.max(0, 1 - (double) (context.now() - report.at()) / Tuning.SLOT);
      }
      callDemand += Cores.toCores(report.callDemand()) * site.effectiveSpeed() * weight;
      count += report.calls() * weight;
    }
    return new DemandSample(callDemand, batchDemand, count == 0 ? callSize : callDemand / count);
  }

  static double batch(Site site, LoadReport report) {
    return Cores.toCores(report.demand() - report.callDemand()) * site.effectiveSpeed();
  }

  /** The part of the demand that is calls. With no demand, the next job is taken to be one. */
  double callShare() {
    return batch == 0 ? 1 : calls / (calls + batch);
  }
}
