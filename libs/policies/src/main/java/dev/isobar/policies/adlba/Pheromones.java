package dev.isobar.policies.adlba;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/**
 * One user's pheromone table. A site's pheromone is its share of the open applications' length,
 * less the work that it was given and has not finished. It may be negative. Only the sites that
 * were given work have an entry, and the others count through the totals of their strengths.
 */
final class Pheromones {
  private static final class Entry {
    double strength;
    double taken;

    Entry(double strength) {
      this.strength = strength;
    }
  }

  /** The jobs that step 6 may take from a site. */
  interface Senders {
    /** Moves the longest movable job of at most this work, and returns its work, or 0 for none. */
    double moveLongest(int sender, double atMost);
  }

  /** Values this close, as a share of the length, are tied: rounding must not break a tie. */
  private static final double TIE = 1e-9;

  private final IntToDoubleFunction presentStrength;
  private final Int2ObjectOpenHashMap<Entry> entries = new Int2ObjectOpenHashMap<>(2);
  private Strengths.Totals totals = new Strengths.Totals(0, 0, 0);
  private double length;

  /** A new entry begins with its site's present strength. */
  Pheromones(IntToDoubleFunction presentStrength) {
    this.presentStrength = presentStrength;
  }

  /** Shares the length by these strengths from now on. */
  void adopt(Strengths strengths) {
    totals = strengths.totals();
    entries.values().removeIf(entry -> Math.abs(entry.taken) <= TIE * length);
    entries.forEach((site, entry) -> entry.strength = strengths.get(site));
  }

  /** Formula 2: spreads an application's length over the sites. A negative one takes it back. */
  void scale(double applicationLength) {
    length += applicationLength;
  }

  /** Formulas 3 to 6: positive work uses pheromone up, and negative work refunds it. */
  void take(int site, double work) {
    entry(site).taken += work;
  }

  /** Clears rounding errors once no application is open. */
  void clear() {
    length = 0;
    entries.clear();
  }

  double of(int site) {
    Entry entry = entry(site);
    return entry.strength * perStrength() - entry.taken;
  }

  /**
   * Step 3: the allowed site with the most pheromone, or -1. Ties go to the first from {@code
   * first} on. The strengths must be those last adopted.
   */
  int highest(Strengths strengths, int first, IntPredicate allowed) {
    return strengths.best(perStrength(), this::taken, TIE * length, first, allowed);
  }

  /** Step 6: while the receiver is a deviation above the mean, it takes from those one below. */
  void rebalance(int receiver, Senders senders) {
    double scale = perStrength();
    double sum = length;
    double squares = scale * scale * totals.squares();
    for (Entry entry : entries.values()) {
      if (entry.strength > 0) {
        sum -= entry.taken;
        squares += entry.taken * (entry.taken - 2 * scale * entry.strength);
      }
    }
    double mean = sum / totals.sites();
    double deviation = Math.sqrt(Math.max(0, squares / totals.sites() - mean * mean));
    double tie = TIE * length;
    if (of(receiver) <= mean + deviation + tie) {
      return;
    }
    IntArrayList candidates = new IntArrayList(entries.keySet());
    candidates.sort(null);
    while (of(receiver) > mean + deviation + tie) {
      int sender = lowest(candidates, tie);
      if (sender < 0 || of(sender) >= mean - deviation - tie) {
        return;
      }
      double moved = senders.moveLongest(sender, (of(receiver) - of(sender)) / 2 + tie);
      take(receiver, moved);
      take(sender, -moved);
      if (moved == 0) {
        candidates.rem(sender);
      }
    }
  }

  /** The site in service with the least pheromone, the first of those that tie, or -1. */
  private int lowest(IntArrayList sites, double tie) {
    int lowest = -1;
    double least = Double.POSITIVE_INFINITY;
    for (int site : sites) {
      double pheromone = of(site);
      if (pheromone < least - tie && entry(site).strength > 0) {
        lowest = site;
        least = pheromone;
      }
    }
    return lowest;
  }

  private double perStrength() {
    return length / totals.sum();
  }

  private double taken(int site) {
    Entry entry = entries.get(site);
    return entry == null ? 0 : entry.taken;
  }

  private Entry entry(int site) {
    return entries.computeIfAbsent(site, unused -> new Entry(presentStrength.applyAsDouble(site)));
  }
}
