package dev.isobar.core.workflow;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Time;

/** The longest chain of jobs, each run at one speed with no wait, which no schedule can beat. */
public final class CriticalPath {
  private CriticalPath() {}

  /** A chain with one more job. A call of unknown length adds nothing. */
  public static long plus(long chain, Job job, double speed) {
    if (job.kind() == JobKind.VOIP) {
      return job.openEnded() ? chain : Time.plus(chain, job.duration());
    }
    return Time.plus(chain, Math.round(job.duration() / speed));
  }
}
