package dev.isobar.core.broker;

import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.result.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * All that the broker knows of one job at one moment, and all that a ledger must keep of it.
 *
 * @param site where it is or ended, counting external clouds after the sites, or -1
 * @param changedAt when it reached this status; for an end state, when it ended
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

  /** Only for a job in an end state. */
  public Outcome outcome() {
    return new Outcome(job, home, state, site, changedAt, progress, reason);
  }
}
