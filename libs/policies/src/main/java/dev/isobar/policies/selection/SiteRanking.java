package dev.isobar.policies.selection;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import java.util.Comparator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Puts sites in order of preference. Every balancer gets the same order. */
public final class SiteRanking {
  private SiteRanking() {}

  /** The fewest watts for a unit of work first. */
  public static int[] byEfficiency(Federation federation) {
    return by(federation, site -> 0);
  }

  /** The lowest cost first; then the most efficient, the largest and the first listed. */
  public static int[] by(Federation federation, ToDoubleFunction<Site> cost) {
    double[] costs = federation.sites().stream().mapToDouble(cost).toArray();
    double[] watts = federation.sites().stream().mapToDouble(Site::wattsPerWork).toArray();
    return IntStream.range(0, federation.size())
        .boxed()
        .sorted(
            Comparator.<Integer>comparingDouble(site -> costs[site])
                .thenComparingDouble(site -> watts[site])
                .thenComparingInt(site -> -federation.site(site).cores()))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
