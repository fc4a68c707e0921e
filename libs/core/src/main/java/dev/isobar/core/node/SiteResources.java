package dev.isobar.core.node;

import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.SiteLimits;

/** A site's memory and bandwidth, counted in thousandths so that sums never drift. */
final class SiteResources {
  private long memory;
  private long bandwidth;

  SiteResources(SiteLimits limits) {
    memory = thousandths(limits.memory());
    bandwidth = thousandths(limits.bandwidth());
  }

  boolean suffice(NodeJob job) {
    JobOptions needs = job.options;
    return needs.plain()
        || (thousandths(needs.memory()) <= memory && thousandths(needs.bandwidth()) <= bandwidth);
  }

  void take(NodeJob job) {
    change(job, -1);
  }

  void giveBack(NodeJob job) {
    change(job, 1);
  }

  private void change(NodeJob job, int sign) {
    JobOptions needs = job.options;
    if (!needs.plain()) {
      memory += sign * thousandths(needs.memory());
      bandwidth += sign * thousandths(needs.bandwidth());
    }
  }

  private static long thousandths(double amount) {
    return (long) (amount * 1000);
  }
}
