package dev.isobar.core.broker;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Batch jobs that wait for their home's window to open, oldest first. The journal has already been
 * told of each, so a ledger can serve as the backlog without a copy in memory.
 */
public interface Backlog {
  void add(JobStatus job);

  /** Removes the oldest job of this home, if it has any. */
  @Nullable JobStatus take(int home);

  /**
   * Removes this home's oldest job that passes the test. Jobs that have failed it are not tested
   * again until {@link #forgetTests}. A long search may return null, and go on at the next call.
   */
  @Nullable JobStatus takeFirst(int home, Predicate<JobStatus> test);

  void forgetTests();

  /** Removes this job, if it is here. */
  @Nullable JobStatus remove(long serial);

  long size();
}
