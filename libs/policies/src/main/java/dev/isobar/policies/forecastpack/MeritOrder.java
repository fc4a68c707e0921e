package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.SiteRanking;
import dev.isobar.policies.selection.Stride;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The sites, best first by what work costs on a server that is as full as the expected load makes
 * it. When a tariff or a light load changes, so may the order.
 */
final class MeritOrder {
  private final PolicyContext context;
  private final Objective objective;
  private final boolean allInReach;
  private final ExpectedLoad load;
  private final List<Site> ofEachRhythm;
  private int[] sites = {};
  private int @Nullable [] presentWhenFull;
  private long validUntil;

  MeritOrder(PolicyContext context, Objective objective) {
    this.context = context;
    this.objective = objective;
    this.load = new ExpectedLoad(context);
    this.ofEachRhythm = SiteFacts.of(context).ofEachRhythm();
    Federation federation = context.federation();
    this.allInReach = federation.network().longestDelay() <= federation.rules().maxCallDelay();
  }

  /** Do not change the array. */
  int[] sites() {
    if (context.now() >= validUntil) {
      rank();
      presentWhenFull = null;
      validUntil = changeAfter(context.now());
    }
    return sites;
  }

  private void rank() {
    Object question = List.of(objective, changeAfter(context.now()), load.level());
    sites = SiteRanking.by(context.federation(), question, site -> cost(site, context.now()));
  }

  /** Ranks for a load of at least what is reported, and this many more cores and GPUs. */
  void expect(double moreCores, int moreGpus) {
    if (load.update(sites(), moreCores, moreGpus)) {
      rank();
    }
  }

  /** The order of full servers, for jobs that are put off to run together. Do not change it. */
  int[] whenFull() {
    sites();
    if (presentWhenFull == null) {
      presentWhenFull = whenFullAt(context.now());
    }
    return presentWhenFull;
  }

  /** The same at a later time, by the forecast. */
  int[] whenFullAt(long time) {
    // A forecast for one step changes when another begins, since that one is then known.
    Object question = List.of(objective, changeAfter(context.now()), changeAfter(time));
    return SiteRanking.by(
        context.federation(), question, site -> objective.ofWork(site, site.wattsPerWork(), time));
  }

  /** When the present order may next change, or never. */
  long nextChange() {
    sites();
    return validUntil;
  }

  /** The first change of any site's cost after a time, or never. */
  long changeAfter(long time) {
    long first = Time.NEVER;
    for (Site site : ofEachRhythm) {
      first = Math.min(first, objective.changeAfter(site, time));
    }
    return first;
  }

  double costWhenFull(int index, long time) {
    Site site = context.federation().site(index);
    return objective.ofWork(site, site.wattsPerWork(), time);
  }

  private double cost(int site, long time) {
    return cost(context.federation().site(site), time);
  }

  private double cost(Site site, long time) {
    double work = Cores.toCores(load.usedOn(site)) * site.effectiveSpeed();
    return objective.ofWork(site, load.wattsOn(site) / work, time);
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

  /** The time for which a server would run on the energy that waking it takes. */
  private double wakingAsWork(Site site) {
    double working = load.wattsOn(site);
    double waking = site.wakingServerWatts() - site.sleepingServerWatts();
    return working <= 0 ? 0 : (double) site.power().wakeTime() * waking / working;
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
    return Stride.search(context, context.sites(), among -> oneOfTheFirst(accepted, limit, among));
  }

  private int oneOfTheFirst(IntPredicate accepted, int limit, Stride among) {
    int[] ranked = sites();
    int end = limit < 0 ? ranked.length : rankOf(limit);
    int spread = 1 + (spread() - 1) / among.step();
    int chosen = -1;
    int found = 0;
    for (int rank = among.first(); rank < end && found < spread; rank += among.step()) {
      if (accepted.test(ranked[rank])) {
        chosen = context.random().nextInt(++found) == 0 ? ranked[rank] : chosen;
      }
    }
    return chosen;
  }

  private int rankOf(int site) {
    int rank = 0;
    while (sites[rank] != site) {
      rank++;
    }
    return rank;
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
