package dev.isobar.policies.forecastpack;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Keeps a batch job off the room that a site reserves and, if it was put off, off sites that are
 * dearer than those it waited for. It would otherwise take a free core there and leave the cheap
 * room free, which would let the next job go too.
 */
final class PreferredSites {
  private record Limit(double cost, long since) {}

  private final PolicyContext context;
  private final MeritOrder order;
  private final SiteReserves reserves;

  /** Oldest first. Each is kept a while, since the job may wait to be admitted. */
  private final Map<Long, Limit> limits = new LinkedHashMap<>();

  PreferredSites(PolicyContext context, MeritOrder order, SiteReserves reserves) {
    this.context = context;
    this.order = order;
    this.reserves = reserves;
  }

  SiteReserves reserves() {
    return reserves;
  }

  void limit(JobView job, double cost) {
    for (var oldest = limits.values().iterator();
        oldest.hasNext() && oldest.next().since() + Tuning.MEMORY < context.now(); ) {
      oldest.remove();
    }
    limits.put(job.serial(), new Limit(cost, context.now()));
  }

  /** Whether it was put off, and had better queue at a cheap site than be refused there. */
  boolean limited(JobView job) {
    return !limits.isEmpty() && limits.containsKey(job.serial());
  }

  /** The preferred ones of these sites, or all of them if none of those has room. */
  IntPredicate among(IntPredicate sites, JobView job) {
    Limit limit = limits.isEmpty() ? null : limits.get(job.serial());
    if (job.call() || (limit == null && !reserves.any())) {
      return sites;
    }
    IntPredicate preferred =
        site ->
            Resources.roomFor(context, job, site, reserves.keptFree(site, job.estimate()))
                && (limit == null || order.costWhenFull(site, context.now()) <= limit.cost())
                && sites.test(site);
    return order.oneOfTheFirst(preferred) >= 0 ? preferred : sites;
  }
}
