package dev.isobar.core.node;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which queued batch job starts next. An order that keeps an index of its own is told of
 * each job's steps.
 */
interface QueueOrder {
  /**
   * The job to start now, or null if none may.
   *
   * @param head the first job in the queue
   * @param fits whether the site has room for a job now
   */
  @Nullable NodeJob next(NodeJob head, Predicate<NodeJob> fits);

  default void queued(NodeJob job) {}

  /** The job is about to start, or is leaving the node. */
  default void leftQueue(NodeJob job) {}

  default void started(NodeJob job) {}

  default void stopped(NodeJob job) {}
}
