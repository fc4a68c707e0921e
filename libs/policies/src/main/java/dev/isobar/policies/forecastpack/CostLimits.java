package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToDoubleFunction;

/**
 * The most that a job should pay for its work, by when it must start. For each coming time, the
 * work that is due by then is poured into the cheapest capacity before then. A job's limit is the
 * highest cost that this reaches for its own time or a later one: capacity that is no dearer will
 * all be needed, so to pass it over would only push some job to worse.
 */
final class CostLimits {
  /** By the end of a step. */
  private final NavigableMap<Long, Double> limits = new TreeMap<>();

  /** The last time by which most of the capacity is needed. */
  private long tightUntil;

  /**
   * Takes O(tiers log tiers) for all the steps.
   *
   * @param fixedLoad cores of speed 1 that work which cannot wait takes first in a step
   * @param dueBy the seconds of such a core that must have started by a time; asked in rising order
   */
  CostLimits(
      List<CostForecast.Step> steps,
      long now,
      long until,
      ToDoubleFunction<CostForecast.Step> fixedLoad,
      LongToDoubleFunction dueBy) {
    Comparator<CostForecast.Tier> byCost = Comparator.comparingDouble(CostForecast.Tier::cost);
    PriorityQueue<CostForecast.Tier> unused = new PriorityQueue<>(byCost);
    PriorityQueue<CostForecast.Tier> used = new PriorityQueue<>(byCost.reversed());
    double room = 0;
    double allRoom = 0;
    for (int index = 0; index < steps.size() && steps.get(index).from() <= until; index++) {
      CostForecast.Step step = steps.get(index);
      double seconds = Time.toSeconds(step.to() - Math.max(now, step.from()));
      double fixed = fixedLoad.applyAsDouble(step);
      double bookable = Math.max(0, step.capacity() - fixed) * Tuning.BOOKABLE;
      for (CostForecast.Tier tier : step.tiers()) {
        double cores = Math.min(bookable, Math.max(0, tier.capacity() - fixed));
        double work = cores * seconds;
        bookable -= cores;
        fixed = Math.max(0, fixed - tier.capacity());
        boolean cheap = !used.isEmpty() && tier.cost() < used.element().cost();
        (cheap ? used : unused).add(new CostForecast.Tier(tier.cost(), work));
        room += cheap ? work : 0;
        allRoom += work;
      }
      double due = dueBy.applyAsDouble(step.to());
      tightUntil = due > allRoom / 2 ? step.to() : tightUntil;
      while (room < due && !unused.isEmpty()) {
        room += unused.element().capacity();
        used.add(unused.remove());
      }
      while (!used.isEmpty() && room - used.element().capacity() >= due) {
        room -= used.element().capacity();
        unused.add(used.remove());
      }
      limits.put(
          step.to(),
          room < due
              ? Double.POSITIVE_INFINITY
              : used.isEmpty() ? Double.NEGATIVE_INFINITY : used.element().cost());
    }
    double highest = Double.NEGATIVE_INFINITY;
    for (Map.Entry<Long, Double> limit : limits.descendingMap().entrySet()) {
      highest = Math.max(highest, limit.getValue());
      limit.setValue(highest);
    }
  }

  /**
   * The limit for the mean cost of a whole run, which may reach past the latest start unless room
   * is scarce.
   */
  double ofRun(long dueAt, long latestEnd) {
    return of(dueAt < tightUntil ? dueAt : latestEnd);
  }

  /** Never rises with the time. Infinite if the work does not fit. */
  double of(long dueAt) {
    Map.Entry<Long, Double> limit = limits.higherEntry(dueAt);
    return limit == null ? Double.NEGATIVE_INFINITY : limit.getValue();
  }
}
