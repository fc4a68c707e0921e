package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.SiteRanking;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** The sites, best first by the objective. When a tariff changes, so may the order. */
final class MeritOrder {
  private final PolicyContext context;
  private final Objective objective;
  private final boolean allInReach;
  private int[] sites = {};
  private long validUntil;

  MeritOrder(PolicyContext context, Objective objective) {
    this.context = context;
    this.objective = objective;
    Federation federation = context.federation();
    this.allInReach = federation.network().longestDelay() <= federation.rules().maxCallDelay();
  }

  /** Do not change the array. */
  int[] sites() {
    if (context.now() >= validUntil) {
      sites = sitesAt(context.now());
      validUntil = changeAfter(context.now());
    }
    return sites;
  }

  /** The order at a later time, by the forecast. */
  int[] sitesAt(long time) {
    return SiteRanking.by(context.federation(), site -> objective.ofWork(site, time));
  }

  /** When the present order may next change, or never. */
  long nextChange() {
    sites();
    return validUntil;
  }

  /** The first change of any site's cost after a time, or never. */
  long changeAfter(long time) {
    long first = Time.NEVER;
    for (Site site : context.federation().sites()) {
      first = Math.min(first, objective.changeAfter(site, time));
    }
    return first;
  }

  double cost(int site, long time) {
    return objective.ofWork(context.federation().site(site), time);
  }

  /** Whether no site is better at present. */
  boolean isBest(int site) {
    return cost(site, context.now()) <= cost(sites()[0], context.now());
  }

  /**
   * How long work must run on one site in place of another to pay for waking servers there, for the
   * idling of those that it leaves, and for a pause. Never, if the advantage ends before that.
   */
  long paybackTime(int from, int to, long pause) {
    Site source = context.federation().site(from);
    Site target = context.federation().site(to);
    long now = context.now();
    // A server idles for about as much energy as a waking before it sleeps.
    double owed = Math.abs(cost(to, now)) * (2 * wakingAsWork(target) + (double) pause);
    long horizon = now + context.federation().rules().forecast().horizon();
    for (long time = now; time <= horizon; ) {
      double saving = cost(from, time) - cost(to, time);
      long next =
          Math.min(objective.changeAfter(source, time), objective.changeAfter(target, time));
      if (saving <= 0) {
        break;
      }
      if (saving * (double) (next - time) >= owed) {
        return time - now + (long) (owed / saving);
      }
      owed -= saving * (double) (next - time);
      time = next;
    }
    return Time.NEVER;
  }

  /** The time for which a full server would run on the energy that waking it takes. */
  private static double wakingAsWork(Site site) {
    double full = site.serverWatts(site.serverCapacity()) - site.sleepingServerWatts();
    double waking = site.wakingServerWatts() - site.sleepingServerWatts();
    return full <= 0 ? 0 : (double) site.power().wakeTime() * waking / full;
  }

  /**
   * Over how many sites a choice is spread, so that not all balancers pick one between two reports.
   */
  int spread() {
    return 1 + context.sites() / Tuning.BALANCERS_PER_SITE;
  }

  /** One of the first accepted sites at random, or -1. */
  int oneOfTheFirst(IntPredicate accepted) {
    return oneOfTheFirst(accepted, -1);
  }

  /** The same, of the sites that rank before {@code limit}. */
  int oneOfTheFirst(IntPredicate accepted, int limit) {
    int spread = spread();
    int chosen = -1;
    int found = 0;
    for (int site : sites()) {
      if (site == limit || found == spread) {
        break;
      }
      if (accepted.test(site)) {
        chosen = context.random().nextInt(++found) == 0 ? site : chosen;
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
