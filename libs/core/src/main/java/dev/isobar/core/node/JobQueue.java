package dev.isobar.core.node;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Queued jobs in order. Any job can leave in amortised constant time, because one that leaves from
 * the middle is only dropped later, once its phase shows that it has left.
 */
final class JobQueue {
  /** Apart from the rest, so that a job that starts at once costs no access to the deque. */
  private @Nullable NodeJob first;

  private final ArrayDeque<NodeJob> rest = new ArrayDeque<>(2);
  private int size;

  /** How many jobs in the deque have left. */
  private int stale;

  private long demand;
  private long gpus;

  @Nullable NodeJob first() {
    return first;
  }

  int size() {
    return size;
  }

  /** The sum of the jobs' footprints. */
  long demand() {
    return demand;
  }

  /** The sum of the jobs' GPUs. */
  long gpus() {
    return gpus;
  }

  void add(NodeJob job, boolean atFront) {
    if (first == null) {
      first = job;
    } else if (atFront) {
      rest.addFirst(first);
      first = job;
    } else {
      rest.addLast(job);
    }
    size++;
    demand += job.footprint;
    gpus += job.gpus();
  }

  /** Takes out a job of this queue, and moves it to its next phase. */
  void remove(NodeJob job, NodeJob.Phase next) {
    job.phase = next;
    size--;
    demand -= job.footprint;
    gpus -= job.gpus();
    if (job == first) {
      first = size == 0 ? null : takeNext();
    } else {
      stale++;
    }
    if (stale > size) {
      rest.removeIf(JobQueue::hasLeft);
      stale = 0;
    }
  }

  private NodeJob takeNext() {
    NodeJob job = rest.removeFirst();
    for (; stale > 0 && hasLeft(job); stale--) {
      job = rest.removeFirst();
    }
    return job;
  }

  private static boolean hasLeft(NodeJob job) {
    return job.phase != NodeJob.Phase.QUEUED;
  }
}
