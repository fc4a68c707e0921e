package dev.isobar.policies.adlba;

import dev.isobar.core.model.Site;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/**
 * One user's pheromone table. A site's pheromone is its share of the open applications' length,
 * less the work that it was given and has not finished. It may be negative.
 */
final class Pheromones {
  /** Values this close, as a share of the length, are tied: rounding must not break a tie. */
  private static final double TIE = 1e-9;

  /** The free share below which a site counts as full. */
  private static final double MIN_FREE = 0.01;

  private final double[] strength;
  private final double[] taken;
  private double totalStrength;
  private double length;

  Pheromones(int sites) {
    strength = new double[sites];
    taken = new double[sites];
  }

  /** Formula 1. Past full it falls toward 0 without reaching it, so overloaded sites still rank. */
  static double strength(Site site, double load, double price) {
    double full = 1 - MIN_FREE;
    double free = load < full ? 1 - load : MIN_FREE * full / load;
    return site.cores() * site.effectiveSpeed() * free / price;
  }

  /** A strength of 0 marks a site that is out of service. */
  void setStrength(int site, double value) {
    totalStrength += value - strength[site];
    strength[site] = value;
  }

  void setStrengths(IntToDoubleFunction values) {
    totalStrength = 0;
    for (int site = 0; site < strength.length; site++) {
      strength[site] = values.applyAsDouble(site);
      totalStrength += strength[site];
    }
  }

  /** Formula 2: spreads an application's length over the sites. A negative one takes it back. */
  void scale(double applicationLength) {
    length += applicationLength;
  }

  /** Formulas 3 to 6: positive work uses pheromone up, and negative work refunds it. */
  void take(int site, double work) {
    taken[site] += work;
  }

  /** Clears rounding errors once no application is open. */
  void clear() {
    length = 0;
    Arrays.fill(taken, 0);
  }

  double of(int site) {
    return strength[site] * (length / totalStrength) - taken[site];
  }

  /**
   * Step 3: the allowed site with the most pheromone, or -1. Ties go to the first from {@code
   * first} on.
   */
  int highest(int first, IntPredicate allowed) {
    return best(this::of, TIE * length, first, allowed);
  }

  /** The allowed site with the greatest strength, or -1. */
  int strongest(int first, IntPredicate allowed) {
    return best(site -> strength[site], 0, first, allowed);
  }

  /** The jobs that step 6 may take from a site. */
  interface Senders {
    /** Moves the longest movable job of at most this work, and returns its work, or 0 for none. */
    double moveLongest(int sender, double atMost);
  }

  /** Step 6: while the receiver is a deviation above the mean, it takes from those one below. */
  void rebalance(int receiver, Senders senders) {
    double sum = 0;
    double squares = 0;
    int sites = 0;
    for (int site = 0; site < strength.length; site++) {
      if (strength[site] > 0) {
        double pheromone = of(site);
        sum += pheromone;
        squares += pheromone * pheromone;
        sites++;
      }
    }
    double mean = sum / sites;
    double deviation = Math.sqrt(Math.max(0, squares / sites - mean * mean));
    double tie = TIE * length;
    BitSet exhausted = new BitSet();
    while (of(receiver) > mean + deviation + tie) {
      int sender = best(site -> -of(site), tie, 0, site -> !exhausted.get(site));
      if (sender < 0 || of(sender) >= mean - deviation - tie) {
        return;
      }
      double moved = senders.moveLongest(sender, (of(receiver) - of(sender)) / 2 + tie);
      take(receiver, moved);
      take(sender, -moved);
      exhausted.set(sender, moved == 0);
    }
  }

  private int best(IntToDoubleFunction value, double tie, int first, IntPredicate allowed) {
    int best = -1;
    double most = Double.NEGATIVE_INFINITY;
    for (int step = first; step < first + strength.length; step++) {
      int site = step < strength.length ? step : step - strength.length;
      if (strength[site] > 0) {
        double here = value.applyAsDouble(site);
        if (here > most + tie && allowed.test(site)) {
          best = site;
          most = here;
        }
      }
    }
    return best;
  }
}
