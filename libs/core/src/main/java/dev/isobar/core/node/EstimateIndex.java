package dev.isobar.core.node;

import dev.isobar.core.model.Time;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Queued jobs of one width, in order. Finds the first that is short enough in O(log jobs). */
final class EstimateIndex {
  private @Nullable NodeJob[] jobs = new NodeJob[4];
  private long[] orders = new long[4];

  /** A tree of minima: node i covers 2i and 2i + 1, and the leaves are the jobs' estimates. */
  private long[] least = emptyTree(4);

  private int filled;
  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  void add(NodeJob job, long order) {
    if (filled == jobs.length) {
      compact();
    }
    job.slot = filled++;
    jobs[job.slot] = job;
    orders[job.slot] = order;
    size++;
    set(job.slot, job.ticket.estimate());
  }

  void remove(NodeJob job) {
    jobs[job.slot] = null;
    size--;
    set(job.slot, Time.NEVER);
  }

  long order(NodeJob job) {
    return orders[job.slot];
  }

  @Nullable NodeJob firstWithin(long estimate) {
    if (least[1] > estimate) {
      return null;
    }
    int node = 1;
    while (node < jobs.length) {
      node = least[2 * node] <= estimate ? 2 * node : 2 * node + 1;
    }
    return jobs[node - jobs.length];
  }

  private void set(int slot, long estimate) {
    int node = jobs.length + slot;
    least[node] = estimate;
    for (node /= 2; node > 0; node /= 2) {
      least[node] = Math.min(least[2 * node], least[2 * node + 1]);
    }
  }

  private void compact() {
    @Nullable NodeJob[] oldJobs = jobs;
    long[] oldOrders = orders;
    int capacity = 4 * Integer.highestOneBit(size + 1);
    jobs = new NodeJob[capacity];
    orders = new long[capacity];
    least = emptyTree(capacity);
    filled = 0;
    size = 0;
    for (int slot = 0; slot < oldJobs.length; slot++) {
      NodeJob job = oldJobs[slot];
      if (job != null) {
        add(job, oldOrders[slot]);
      }
    }
  }

  private static long[] emptyTree(int leaves) {
    long[] tree = new long[2 * leaves];
    Arrays.fill(tree, Time.NEVER);
    return tree;
  }
}
