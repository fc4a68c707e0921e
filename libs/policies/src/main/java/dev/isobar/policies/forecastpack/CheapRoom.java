package dev.isobar.policies.forecastpack;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.FreeCapacity;
import dev.isobar.policies.selection.Stride;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** The free capacity, awake or not, of the sites that cost no more than a limit at present. */
final class CheapRoom {
  private final PolicyContext context;
  private final IntPredicate included;
  private final IntToLongFunction keptFree;
  private final int[] ranked;
  private final int cheapSites;

  CheapRoom(
      PolicyContext context,
      MeritOrder order,
      IntPredicate included,
      double limit,
      IntToLongFunction keptFree) {
    this.keptFree = keptFree;
    this.context = context;
    this.included = included;
    this.ranked = order.whenFull();
    int cheap = 0;
    for (int dear = ranked.length; cheap < dear; ) {
      int middle = (cheap + dear) / 2;
      if (order.costWhenFull(ranked[middle], context.now()) <= limit) {
        cheap = middle + 1;
      } else {
        dear = middle;
      }
    }
    this.cheapSites = cheap;
  }

  /** In millionths of a core. Of many sites a sample stands for the rest, unless it has no room. */
  long total() {
    Stride sample = Stride.over(context, cheapSites);
    long sampled = total(sample);
    return sampled > 0 || sample.equals(Stride.ALL) ? sampled : total(Stride.ALL);
  }

  /** Whether one site has room for it. A job that fits only in the total goes to a dearer site. */
  boolean fits(JobView job) {
    // The best sites fill first, so the search is short from the other end.
    for (int rank = cheapSites - 1; rank >= 0; rank--) {
      if (freeAt(ranked[rank]) >= job.cores()) {
        return true;
      }
    }
    return false;
  }

  private long total(Stride among) {
    long free = 0;
    for (int rank = among.first(); rank < cheapSites; rank += among.step()) {
      free += freeAt(ranked[rank]);
    }
    return free * among.step();
  }

  private long freeAt(int site) {
    return included.test(site)
            && context.inService(site)
            && !Resources.exhausted(context.report(site))
        ? Math.max(0, FreeCapacity.onceAwake(context, site) - keptFree.applyAsLong(site))
        : 0;
  }
}
