package dev.isobar.policies.minmin;

import dev.isobar.core.policy.JobView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Which job goes next, given the soonest that each could complete. */
enum Order {
  MIN_MIN(1),
  MAX_MIN(-1);

  /** Where a job would complete soonest, and in how many seconds. */
  record Choice(int site, double completion) {}

  private final int sign;

  Order(int sign) {
    this.sign = sign;
  }

  /** Sorts jobs that differ only in length as this order would take them. */
  Comparator<JobView> byLength() {
    return Comparator.comparingLong(job -> sign * job.estimate());
  }

  /**
   * Assigns every job. Only the head of each queue competes, so a queue must hold jobs whose order
   * among themselves is known. {@code best} must reflect what {@code assign} has done so far.
   */
  <T> void map(List<Deque<T>> queues, Function<T, Choice> best, BiConsumer<T, Choice> assign) {
    List<Deque<T>> open = new ArrayList<>(queues);
    while (!open.isEmpty()) {
      int next = 0;
      Choice chosen = best.apply(open.get(0).getFirst());
      for (int queue = 1; queue < open.size(); queue++) {
        Choice choice = best.apply(open.get(queue).getFirst());
        if (sign * choice.completion() < sign * chosen.completion()) {
          next = queue;
          chosen = choice;
        }
      }
      assign.accept(open.get(next).removeFirst(), chosen);
      if (open.get(next).isEmpty()) {
        open.remove(next);
      }
    }
  }
}
