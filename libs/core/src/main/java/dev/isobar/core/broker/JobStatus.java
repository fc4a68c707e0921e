package dev.isobar.core.broker;

import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * All that the broker knows of one job at one moment, and all that a ledger must keep of it.
 *
 * @param site where it is or ended, counting external clouds after the sites, or -1
 * @param changedAt when it reached this status; for an end state, when it ended; for an open-ended
 *     call that runs, when its lease was last renewed
 * @param reason why it ended as it did, why it is being started again, or why it could not move
 */
public record JobStatus(
    Job job,
    int home,
    FencingToken stamp,
    JobState state,
    Holder holder,
    int site,
    Progress progress,
    long changedAt,
    @Nullable String reason) {

  /** Its duration or, of a call, its real length. {@link Time#UNSET} if that is not known. */
  public long length() {
    return Outcome.length(job, state, changedAt, progress, reason);
  }

  /** When its lease runs out, or {@link Time#UNSET} unless it is an open-ended call that runs. */
  public long leaseEnd() {
    return job.openEnded() && state == JobState.RUNNING
        ? new JobRecord(this).leaseEnd()
        : Time.UNSET;
  }

  /** Only for a job in an end state. */
  public Outcome outcome() {
    return new Outcome(job, home, state, site, changedAt, progress, reason);
  }
}
