package dev.isobar.live.replay;

import dev.isobar.core.broker.JobStatus;
import java.net.URI;
import java.util.List;

/** Is told of a replay's progress, on the thread that runs it. */
public interface ReplayListener {
  /** An earlier run has sent {@code skipped} jobs, and only the rest are played. */
  default void resumed(WorkloadSize rest, long skipped) {}

  /** A running broker's policies have been changed for this run. */
  default void policiesChanged(String policies) {}

  /** A running broker has its earlier policies again. */
  default void policiesRestored(String policies) {}

  /** The first job is about to be sent. Every id will start with the prefix. */
  default void started(URI broker, double speed, String idPrefix) {}

  /** Every status of one job, the last of which is its end. */
  default void jobEnded(List<JobStatus> statuses) {}

  /** Called many times a second. */
  default void progress(long endedJobs) {}

  /** Jobs are being sent seconds after they were due. Called at most once. */
  default void fellBehind() {}
}
