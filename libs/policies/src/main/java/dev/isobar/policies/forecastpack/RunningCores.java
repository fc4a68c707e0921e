package dev.isobar.policies.forecastpack;

import java.util.NavigableMap;
import java.util.TreeMap;

/** The cores of some jobs that this balancer has let go, until their estimated ends. */
final class RunningCores {
  private final NavigableMap<Long, Double> byEnd = new TreeMap<>();
  private double cores;

  void add(double more, long end) {
    byEnd.merge(end, more, Double::sum);
    cores += more;
  }

  /** The time must not be before that of the last call. */
  double at(long time) {
    while (!byEnd.isEmpty() && byEnd.firstKey() <= time) {
      cores -= byEnd.pollFirstEntry().getValue();
    }
    return byEnd.isEmpty() ? 0 : cores;
  }
}
