package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.SiteRanking;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** The sites, best first by the objective. Tariffs change by the hour, and so may the order. */
final class MeritOrder {
  private static final int BALANCERS_PER_CANDIDATE = 16;

  private final PolicyContext context;
  private final Objective objective;
  private final boolean allInReach;
  private int[] sites = {};
  private long hour = -1;

  MeritOrder(PolicyContext context, Objective objective) {
    this.context = context;
    this.objective = objective;
    Federation federation = context.federation();
    this.allInReach = federation.network().longestDelay() <= federation.rules().maxCallDelay();
  }

  /** Do not change the array. */
  int[] sites() {
    long now = context.now();
    long current = objective == Objective.ENERGY ? 0 : now / Time.HOUR;
    if (current != hour) {
      hour = current;
      sites = SiteRanking.by(context.federation(), site -> objective.ofWork(site, now));
    }
    return sites;
  }

  /**
   * One of the first accepted sites at random, or -1. The more balancers there are, the more sites
   * it draws from, so that they do not all pick one between two reports.
   */
  int oneOfTheFirst(IntPredicate accepted) {
    int candidates = 1 + context.sites() / BALANCERS_PER_CANDIDATE;
    int chosen = -1;
    int found = 0;
    for (int site : sites()) {
      if (accepted.test(site)) {
        chosen = context.random().nextInt(++found) == 0 ? site : chosen;
        if (found == candidates) {
          break;
        }
      }
    }
    return chosen;
  }

  /** Whether a call from anywhere may run anywhere. */
  boolean allInReach() {
    return allInReach;
  }

  /** Those that are near enough for this site's calls. Do not change the array. */
  int[] inReach() {
    if (allInReach) {
      return sites();
    }
    Network network = context.federation().network();
    long limit = context.federation().rules().maxCallDelay();
    return Arrays.stream(sites())
        .filter(site -> network.delay(context.self(), site) <= limit)
        .toArray();
  }
}
