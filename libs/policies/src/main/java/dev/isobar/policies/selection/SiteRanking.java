package dev.isobar.policies.selection;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Puts sites in order of preference. Balancers that ask the same question share one array, which
 * they must not change.
 */
public final class SiteRanking {

  /** Enough for the present order and the days that a forecast looks ahead to. */
  private static final int REMEMBERED = 256;

  private final Federation federation;
  private final double[] watts;
  private final Map<Object, int[]> recent = new LinkedHashMap<>();

  private SiteRanking(Federation federation) {
    this.federation = federation;
    this.watts = federation.sites().stream().mapToDouble(Site::wattsPerWork).toArray();
  }

  /** The fewest watts for a unit of work first. */
  public static int[] byEfficiency(Federation federation) {
    return by(federation, "efficiency", site -> 0);
  }

  /**
   * The lowest cost first; then the most efficient, the largest and the first listed.
   *
   * @param question equal for two calls only if they give every site the same cost
   */
  public static int[] by(Federation federation, Object question, ToDoubleFunction<Site> cost) {
    return federation.derived(SiteRanking.class, SiteRanking::new).by(question, cost);
  }

  private synchronized int[] by(Object question, ToDoubleFunction<Site> cost) {
    int[] sites = recent.computeIfAbsent(question, unknown -> sorted(cost));
    if (recent.size() > REMEMBERED) {
      recent.remove(recent.keySet().iterator().next());
    }
    return sites;
  }

  private int[] sorted(ToDoubleFunction<Site> cost) {
    double[] costs = federation.sites().stream().mapToDouble(cost).toArray();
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
