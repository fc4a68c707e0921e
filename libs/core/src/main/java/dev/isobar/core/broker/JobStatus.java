package dev.isobar.core.broker;

import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Transfers;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Outcome;
import java.util.function.IntUnaryOperator;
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
        ? leaseStart(progress, changedAt) + job.options().lease()
        : Time.UNSET;
  }

  /** A renewal is the only change that an open-ended call can have while it runs. */
  static long leaseStart(Progress progress, long changedAt) {
    return Math.max(progress.startedAt(), changedAt);
  }

  /** The data that it is waiting for, in words, or null if there is none. */
  public @Nullable String awaitedData(Federation federation) {
    return state == JobState.QUEUED && progress.transferring()
        ? progress.transfersOrNone().describeAt(site, job, home, federation)
        : null;
  }

  /** Only for a job in an end state. */
  public Outcome outcome() {
    return new Outcome(job, home, state, site, changedAt, progress, reason);
  }

  public JobStatus with(Progress other) {
    return new JobStatus(job, home, stamp, state, holder, site, other, changedAt, reason);
  }

  /** The same, with each number of a site or cloud replaced. -1, for none, stays. */
  public JobStatus withPlaces(IntUnaryOperator replacement) {
    IntUnaryOperator place = number -> number < 0 ? number : replacement.applyAsInt(number);
    Transfers transfers = progress.transfers();
    return new JobStatus(
        job.withOrigin(place.applyAsInt(job.origin())),
        place.applyAsInt(home),
        stamp,
        state,
        holder,
        place.applyAsInt(site),
        transfers == null ? progress : progress.withTransfers(transfers.withPlaces(place)),
        changedAt,
        reason);
  }
}
