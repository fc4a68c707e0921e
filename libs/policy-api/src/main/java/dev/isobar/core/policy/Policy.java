package dev.isobar.core.policy;

import dev.isobar.core.model.JobState;
import dev.isobar.core.model.LoadReport;
import java.util.List;

/**
 * Decides where jobs run. Each site's balancer has its own instance and calls it from one thread.
 * Only {@link #arrived} is required. It acts through the {@link PolicyContext} that it was created
 * with, and must take the time and random numbers from there, so that runs repeat.
 */
public interface Policy {
  /** Called once, first. The place to subscribe, watch and set timers. */
  default void start() {}

  /**
   * The jobs that reached this balancer in one instant. A job that is not placed stays held until
   * the policy places it. Each can run on at least one site in service.
   */
  void arrived(List<JobView> jobs);

  /** A site refused a job that this balancer placed. The job is held again. */
  default void refused(JobView job, int site) {
    arrived(List.of(job));
  }

  /** A held job was cancelled, ran out of patience or lost its last site, and cannot be placed. */
  default void withdrawn(JobView job) {}

  /** A job that this balancer placed has ended. Needs {@link PolicyContext#watchPlacedJobs}. */
  default void ended(JobView job, int site, JobState state) {}

  /**
   * A job that this balancer placed on {@code site} has left with no word of its end, as after a
   * crash or a drain. A batch job may arrive again, here or elsewhere. Needs {@link
   * PolicyContext#watchPlacedJobs}. Unless overridden, it counts as an end in failure.
   */
  default void lost(JobView job, int site) {
    ended(job, site, job.call() ? JobState.DROPPED : JobState.FAILED);
  }

  /** This site's queue or running jobs changed. Needs {@link PolicyContext#watchOwnJobs}. */
  default void ownJobsChanged() {}

  /** This site has reported its load. Needs {@link PolicyContext#watchOwnLoad}. */
  default void ownLoadReported(LoadReport report) {}

  /** The answer to {@link PolicyContext#probe}. */
  default void probed(LoadReport report) {}

  /** The outcome of {@link PolicyContext#move}. If a site is lost, none may come. */
  default void moved(long serial, int from, int to, boolean succeeded) {}

  /** A message from the policy of another site. */
  default void received(int from, PolicyMessage message) {}

  /** A site entered or left service. */
  default void sitesChanged() {}
}
