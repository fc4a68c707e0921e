package dev.isobar.simulator.floor;

import java.util.Map;
import java.util.TreeMap;

/**
 * The least cost of work that may be put off. It keeps the spare capacity of past intervals as
 * offers, and takes the cheapest only when work falls due. That is optimal among all schedules in
 * which the work done stays between the work due and the work released.
 */
final class DeferredWork {
  /** Work that could have been done, by its cost. Never more in all than {@link #waiting}. */
  private final TreeMap<Double, Double> offers = new TreeMap<>();

  private double offered;

  /** Released, and not yet due. */
  private double waiting;

  private double cost;

  void release(double work) {
    waiting += work;
  }

  boolean isWaiting() {
    return waiting > 0;
  }

  /** Offers what these busy cores leave of an interval. */
  void offer(MeritOrder order, double busy, double seconds) {
    for (int tier = order.tierAbove(busy); tier < order.size(); tier++) {
      if (offered >= waiting && (offers.isEmpty() || order.cost(tier) >= offers.lastKey())) {
        return;
      }
      double work = Math.min(waiting, order.spare(tier, busy) * seconds);
      offers.merge(order.cost(tier), work, Double::sum);
      offered += work;
      if (offered > waiting) {
        remove(offered - waiting, false);
        offered = waiting;
      }
    }
  }

  void fallDue(double work) {
    double due = Math.min(work, waiting);
    cost += remove(due, true);
    offered = Math.max(0, offered - due);
    waiting -= due;
  }

  double cost() {
    return cost;
  }

  /** Removes this much from the cheapest offers or the dearest, and returns what it costs. */
  private double remove(double work, boolean cheapest) {
    double sum = 0;
    for (double left = work; left > 0 && !offers.isEmpty(); ) {
      Map.Entry<Double, Double> offer = cheapest ? offers.pollFirstEntry() : offers.pollLastEntry();
      sum += offer.getKey() * Math.min(left, offer.getValue());
      left -= offer.getValue();
      if (left < 0) {
        offers.put(offer.getKey(), -left);
      }
    }
    return sum;
  }
}
