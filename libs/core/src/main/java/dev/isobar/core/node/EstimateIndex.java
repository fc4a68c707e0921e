package dev.isobar.core.node;

import dev.isobar.core.model.Time;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Queued jobs of one width, in order. Finds the first that is short enough in O(log jobs). */
final class EstimateIndex {
  /** A job, and its place among the queued jobs of all widths. */
  record Entry(NodeJob job, long order) {}

  private final Long2IntOpenHashMap slotBySerial = new Long2IntOpenHashMap(2);
  private @Nullable Entry[] entries = new Entry[4];

  /** A tree of minima: node i covers 2i and 2i + 1, and the leaves are the jobs' estimates. */
  private long[] least = emptyTree(4);

  private int filled;

  boolean isEmpty() {
    return slotBySerial.isEmpty();
  }

  void add(NodeJob job, long order) {
    if (filled == entries.length) {
      compact();
    }
    append(new Entry(job, order));
  }

  void remove(NodeJob job) {
    int slot = slotBySerial.remove(job.serial());
    entries[slot] = null;
    set(slot, Time.NEVER);
  }

  @Nullable Entry firstWithin(long estimate) {
    if (least[1] > estimate) {
      return null;
    }
    int node = 1;
    while (node < entries.length) {
      node = least[2 * node] <= estimate ? 2 * node : 2 * node + 1;
    }
    return entries[node - entries.length];
  }

  private void set(int slot, long estimate) {
    int node = entries.length + slot;
    least[node] = estimate;
    for (node /= 2; node > 0; node /= 2) {
      least[node] = Math.min(least[2 * node], least[2 * node + 1]);
    }
  }

  private void append(Entry entry) {
    int slot = filled++;
    entries[slot] = entry;
    slotBySerial.put(entry.job().serial(), slot);
    set(slot, entry.job().ticket.estimate());
  }

  private void compact() {
    @Nullable Entry[] old = entries;
    int capacity = 4 * Integer.highestOneBit(slotBySerial.size() + 1);
    entries = new Entry[capacity];
    least = emptyTree(capacity);
    filled = 0;
    for (Entry entry : old) {
      if (entry != null) {
        append(entry);
      }
    }
  }

  private static long[] emptyTree(int leaves) {
    long[] tree = new long[2 * leaves];
    Arrays.fill(tree, Time.NEVER);
    return tree;
  }
}
