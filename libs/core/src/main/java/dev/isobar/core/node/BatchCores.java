package dev.isobar.core.node;

import org.jspecify.annotations.Nullable;

/** How running batch jobs use a site's cores: each its own, or all of them shared. */
interface BatchCores {
  /** Whether the job could start now, given the first call that waits. */
  boolean fits(NodeJob job, @Nullable NodeJob waitingCall);

  void start(NodeJob job);

  void stop(NodeJob job);

  /** Rises by the microseconds of speed-1 work that any running job does. */
  double workClock();

  /** Recomputes the jobs' rates after a change on the servers. */
  void rebalance();

  /** The capacity missing for the running jobs and this much queued demand. */
  long shortfall(long queuedDemand);
}
