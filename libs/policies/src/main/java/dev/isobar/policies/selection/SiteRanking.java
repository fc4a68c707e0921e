package dev.isobar.policies.selection;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Puts sites in order of preference. Balancers that give the same costs share one array, which they
 * must not change.
 */
public final class SiteRanking {
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or printed.
  private record Ranked(double[] costs, int[] sites) {}

  /** Enough for the present order and some that a forecast looks ahead to. */
  private static final int REMEMBERED = 32;

  private final Federation federation;
  private final double[] watts;
  private final Deque<Ranked> recent = new ArrayDeque<>();

  private SiteRanking(Federation federation) {
    this.federation = federation;
    this.watts = federation.sites().stream().mapToDouble(Site::wattsPerWork).toArray();
  }

  /** The fewest watts for a unit of work first. */
  public static int[] byEfficiency(Federation federation) {
    return by(federation, site -> 0);
  }

  /** The lowest cost first; then the most efficient, the largest and the first listed. */
  public static int[] by(Federation federation, ToDoubleFunction<Site> cost) {
    double[] costs = new double[federation.size()];
    Arrays.setAll(costs, site -> cost.applyAsDouble(federation.site(site)));
    return federation.derived(SiteRanking.class, SiteRanking::new).by(costs);
  }

  private synchronized int[] by(double[] costs) {
    for (Ranked known : recent) {
      if (Arrays.equals(known.costs(), costs)) {
        return known.sites();
      }
    }
    int[] sites =
        IntStream.range(0, federation.size())
            .boxed()
            .sorted(
                Comparator.<Integer>comparingDouble(site -> costs[site])
                    .thenComparingDouble(site -> watts[site])
                    .thenComparingInt(site -> -federation.site(site).cores()))
            .mapToInt(Integer::intValue)
            .toArray();
    recent.addFirst(new Ranked(costs, sites));
    if (recent.size() > REMEMBERED) {
      recent.removeLast();
    }
    return sites;
  }
}
