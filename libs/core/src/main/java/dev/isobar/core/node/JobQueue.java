package dev.isobar.core.node;

import org.jspecify.annotations.Nullable;

/** A queue of residents, linked through them so that any can leave in constant time. */
final class JobQueue {
  private @Nullable NodeJob first;
  private @Nullable NodeJob last;
  private int size;
  private long demand;

  @Nullable NodeJob first() {
    return first;
  }

  int size() {
    return size;
  }

  /** The sum of their footprints. */
  long demand() {
    return demand;
  }

  void addLast(NodeJob resident) {
    insert(last, resident, null);
  }

  void addFirst(NodeJob resident) {
    insert(null, resident, first);
  }

  void remove(NodeJob resident) {
    join(resident.previous, resident.next);
    resident.previous = null;
    resident.next = null;
    size--;
    demand -= resident.footprint;
  }

  private void insert(@Nullable NodeJob before, NodeJob resident, @Nullable NodeJob after) {
    join(before, resident);
    join(resident, after);
    size++;
    demand += resident.footprint;
  }

  private void join(@Nullable NodeJob before, @Nullable NodeJob after) {
    if (before == null) {
      first = after;
    } else {
      before.next = after;
    }
    if (after == null) {
      last = before;
    } else {
      after.previous = before;
    }
  }
}
