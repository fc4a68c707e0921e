package dev.isobar.scenario.table;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The time between the rows of a table of intervals. */
public final class Steps {
  private Steps() {}

  /** The commonest of these gaps that is not 0, and of equally common ones the shortest. */
  public static long commonest(long[] gaps, long otherwise) {
    Map<Long, Integer> counts = new TreeMap<>();
    for (long gap : gaps) {
      counts.merge(gap, 1, Integer::sum);
    }
    counts.remove(0L);
    return counts.isEmpty()
        ? otherwise
        : Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
