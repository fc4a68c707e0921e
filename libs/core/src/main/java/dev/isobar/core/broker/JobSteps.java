package dev.isobar.core.broker;

import dev.isobar.core.message.FencingToken;
import dev.isobar.core.model.JobState;
import org.jspecify.annotations.Nullable;

/** The steps in a job's life that the rules for calls and for workflows may take. */
interface JobSteps {
  /** Hands out a job that has waited in its workflow. */
  void release(JobRecord job);

  /** Charges a running job up to this time. Needed when no node will report its cost. */
  void charge(JobRecord job, long until);

  /**
   * Tells the job's holder to forget it. A job in transit is stopped when its next holder reports
   * it.
   */
  void stopHolder(JobRecord job, FencingToken upTo);

  /** Ends an open job. */
  void end(JobRecord job, JobState endState, long at, @Nullable String reason);

  /**
   * Counts and journals a job's end. A job that was never opened needs only this, and {@link
   * WorkflowFlow#settle}.
   */
  void recordEnd(JobRecord job, JobState endState, long at, @Nullable String reason);

  /** Journals a change that happened at this time. */
  void record(JobRecord job, long at);

  /** Runs the action later, unless the job has ended or changed holder by then. */
  void unlessMoved(JobRecord job, long at, Runnable action);
}
