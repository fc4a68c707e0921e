package dev.isobar.core.node;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Queued jobs in order. Any job can leave in amortised constant time, because one that leaves from
 * the middle is only dropped later, once its phase shows that it has left.
 */
final class JobQueue {
  private final ArrayDeque<NodeJob> entries = new ArrayDeque<>(2);
  private int size;
  private long demand;

  @Nullable NodeJob first() {
    return entries.peekFirst();
  }

  int size() {
    return size;
  }

  /** The sum of the jobs' footprints. */
  long demand() {
    return demand;
  }

  void add(NodeJob job, boolean first) {
    if (first) {
      entries.addFirst(job);
    } else {
      entries.addLast(job);
    }
    size++;
    demand += job.footprint;
  }

  /** Takes out a job of this queue, and moves it to its next phase. */
  void remove(NodeJob job, NodeJob.Phase next) {
    job.phase = next;
    size--;
    demand -= job.footprint;
    while (entries.size() > size && hasLeft(entries.getFirst())) {
      entries.removeFirst();
    }
    if (entries.size() > 2 * size) {
      entries.removeIf(JobQueue::hasLeft);
    }
  }

  private static boolean hasLeft(NodeJob job) {
    return job.phase != NodeJob.Phase.QUEUED;
  }
}
