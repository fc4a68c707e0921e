package dev.isobar.policies.adlba;

import dev.isobar.core.model.Site;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/**
 * Every site's strength, as one arrival finds it. A strength of 0 marks a site that is out of
 * service.
 */
final class Strengths {
  /** The sum of the strengths and of their squares, and how many sites are in service. */
  record Totals(double sum, double squares, int sites) {}

  /** The free share below which a site counts as full. */
  private static final double MIN_FREE = 0.01;

  private final double[] values;

  Strengths(int sites, IntToDoubleFunction strength) {
    values = new double[sites];
    for (int site = 0; site < sites; site++) {
      values[site] = strength.applyAsDouble(site);
    }
  }

  /** Formula 1. Past full it falls toward 0 without reaching it, so overloaded sites still rank. */
  static double of(Site site, double load, double price) {
    double full = 1 - MIN_FREE;
    double free = load < full ? 1 - load : MIN_FREE * full / load;
    return site.cores() * site.effectiveSpeed() * free / price;
  }

  double get(int site) {
    return values[site];
  }

  void set(int site, double value) {
    values[site] = value;
  }

  Totals totals() {
    double sum = 0;
    double squares = 0;
    int inService = 0;
    for (double value : values) {
      sum += value;
      squares += value * value;
      inService += value > 0 ? 1 : 0;
    }
    return new Totals(sum, squares, inService);
  }

  /** The allowed site with the greatest strength, or -1. */
  int strongest(int first, IntPredicate allowed) {
    return best(1, site -> 0, 0, first, allowed);
  }

  /**
   * The allowed site with the most of its strength times {@code scale}, less an amount that is not
   * negative, or -1. Of those within {@code tie}, it is the first from {@code first} on.
   */
  int best(double scale, IntToDoubleFunction less, double tie, int first, IntPredicate allowed) {
    int best = -1;
    double most = Double.NEGATIVE_INFINITY;
    for (int step = first; step < first + values.length; step++) {
      int site = step < values.length ? step : step - values.length;
      if (values[site] * scale > most + tie && values[site] > 0) {
        double here = values[site] * scale - less.applyAsDouble(site);
        if (here > most + tie && allowed.test(site)) {
          best = site;
          most = here;
        }
      }
    }
    return best;
  }
}
