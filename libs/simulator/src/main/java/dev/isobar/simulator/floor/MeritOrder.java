package dev.isobar.simulator.floor;

import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.Time;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * Capacity in tiers, the cheapest first. A cost is in joules or in grams, for a second of a speed-1
 * core.
 */
final class MeritOrder {
  private static final double JOULES_PER_KILOWATT_HOUR = 3.6e6;

  private final double[] costs;

  /** The capacity of the tiers before each, and then of all. */
  private final double[] capacityBefore;

  private final double[] costBefore;
  private final long holdsUntil;

  private MeritOrder(List<Supply> supplies, ToDoubleFunction<Supply> cost, long holdsUntil) {
    Map<Double, Double> tiers = new TreeMap<>();
    for (Supply supply : supplies) {
      tiers.merge(cost.applyAsDouble(supply), supply.capacity(), Double::sum);
    }
    this.holdsUntil = holdsUntil;
    costs = new double[tiers.size()];
    capacityBefore = new double[costs.length + 1];
    costBefore = new double[costs.length + 1];
    int index = 0;
    for (Map.Entry<Double, Double> tier : tiers.entrySet()) {
      costs[index] = tier.getKey();
      capacityBefore[index + 1] = capacityBefore[index] + tier.getValue();
      costBefore[index + 1] = costBefore[index] + tier.getValue() * tier.getKey();
      index++;
    }
  }

  static MeritOrder byEnergy(List<Supply> supplies) {
    return new MeritOrder(supplies, Supply::joules, Time.NEVER);
  }

  /**
   * At each place's cleanest moment between two times. A run whose carbon is known has used no
   * place that states none, so those are left out.
   */
  static MeritOrder byCarbon(List<Supply> supplies, long from, long to) {
    List<Supply> stated =
        supplies.stream().filter(one -> one.tariff().states(Rate.CARBON)).toList();
    long change =
        stated.stream()
            .mapToLong(one -> nextStep(one.tariff().carbon(), from))
            .min()
            .orElse(Time.NEVER);
    return new MeritOrder(
        stated,
        one -> one.joules() * least(one.tariff().carbon(), from, to) / JOULES_PER_KILOWATT_HOUR,
        Math.max(change, to));
  }

  long holdsUntil() {
    return holdsUntil;
  }

  /** What this many cores cost a second, on the cheapest tiers. */
  double costOf(double cores) {
    int tier = tierAbove(cores);
    return costBefore[tier] + (tier < size() ? (cores - capacityBefore[tier]) * costs[tier] : 0);
  }

  /** The first tier that this many cores do not fill, or {@link #size}. */
  int tierAbove(double cores) {
    int found = Arrays.binarySearch(capacityBefore, cores);
    return found >= 0 ? found : -found - 2;
  }

  int size() {
    return costs.length;
  }

  double cost(int tier) {
    return costs[tier];
  }

  /** What this many cores leave of a tier that they do not fill. */
  double spare(int tier, double cores) {
    return capacityBefore[tier + 1] - Math.max(cores, capacityBefore[tier]);
  }

  private static long nextStep(HourlySeries series, long time) {
    return series.steps().size() == 1
        ? Time.NEVER
        : time + series.step() - (time + series.offset()) % series.step();
  }

  private static double least(HourlySeries series, long from, long to) {
    double least = series.at(from);
    long time = nextStep(series, from);
    for (int seen = 1; seen < series.steps().size() && time < to; seen++) {
      least = Math.min(least, series.at(time));
      time += series.step();
    }
    return least;
  }
}
