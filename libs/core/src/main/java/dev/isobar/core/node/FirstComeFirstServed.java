package dev.isobar.core.node;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** No job starts before the first in the queue. */
final class FirstComeFirstServed implements QueueOrder {
  static final QueueOrder INSTANCE = new FirstComeFirstServed();

  private FirstComeFirstServed() {}

  @Override
  public @Nullable NodeJob next(NodeJob head, Predicate<NodeJob> fits) {
    return fits.test(head) ? head : null;
  }
}
