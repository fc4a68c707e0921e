package dev.isobar.core.broker;

import org.jspecify.annotations.Nullable;

/**
 * Limits how many batch jobs of one home are open. The rest wait in the backlog; calls never do.
 */
final class BatchWindow {
  private final Backlog backlog;
  private final int size;
  private final int[] openByHome;

  BatchWindow(int sites, int size, Backlog backlog) {
    this.backlog = backlog;
    this.size = size;
    this.openByHome = new int[sites];
  }

  boolean hasRoomFor(JobRecord job) {
    return job.isCall() || openByHome[job.home()] < size;
  }

  void opened(JobRecord job) {
    openByHome[job.home()] += job.isCall() ? 0 : 1;
  }

  void ended(JobRecord job) {
    openByHome[job.home()] -= job.isCall() ? 0 : 1;
  }

  /** Takes this home's oldest job from the backlog, if there is one and it may be opened. */
  @Nullable JobStatus takeNext(int home) {
    return openByHome[home] < size && backlog.size() > 0 ? backlog.take(home) : null;
  }
}
