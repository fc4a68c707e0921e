package dev.isobar.core.result;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** A value for each {@link Sum}. One that a ledger of an earlier release lacks stays unknown. */
final class Sums {
  private final double[] values = new double[Sum.values().length];

  void add(Sum sum, double amount) {
    values[sum.ordinal()] += amount;
  }

  void add(Sum sum, boolean counts) {
    add(sum, counts ? 1 : 0);
  }

  /** Adds saved sums. Those that are missing count as {@code otherwise}, which may be NaN. */
  void add(Map<String, Double> saved, double otherwise) {
    for (Sum sum : Sum.values()) {
      // Before GPUs were counted, no job could ask for one.
      add(sum, saved.getOrDefault(sum.name(), sum == Sum.BATCH_GPUS ? 0 : otherwise));
    }
  }

  /** NaN if it is not known. */
  double get(Sum sum) {
    return values[sum.ordinal()];
  }

  boolean known(Sum sum) {
    return !Double.isNaN(get(sum));
  }

  Map<String, Double> save() {
    Map<String, Double> saved = new TreeMap<>();
    Arrays.stream(Sum.values()).filter(this::known).forEach(sum -> saved.put(sum.name(), get(sum)));
    return saved;
  }
}
