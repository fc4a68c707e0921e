package dev.isobar.core.result;

import dev.isobar.core.message.Progress;
import dev.isobar.core.model.Codec;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Time;
import org.jspecify.annotations.Nullable;

/**
 * How one job ended.
 *
 * @param job with its real {@link #length} as its duration, or 0 if that is not known
 * @param site where, counting external clouds after the sites, or -1 if it reached none
 */
public record Outcome(
    Job job,
    int home,
    JobState state,
    int site,
    long endedAt,
    Progress progress,
    @Nullable String reason) {

  /** The reason of a call that was hung up. Ledgers store it, so its text is fixed. */
  public static final String HUNG_UP = "it was hung up";

  /** The same for a call that was never hung up. */
  public static final String EXPIRED = "its lease ran out";

  public Outcome {
    if (job.openEnded() || hungUp(state, reason)) {
      job = job.withDuration(Math.max(0, length(job, state, endedAt, progress, reason)));
    }
  }

  /**
   * A job's duration, or the real length of a call that was open-ended or hung up. {@link
   * Time#UNSET} if such a call has not ended, or never started.
   */
  public static long length(
      Job job, JobState state, long endedAt, Progress progress, @Nullable String reason) {
    if (!job.openEnded() && !hungUp(state, reason)) {
      return job.duration();
    }
    return state.isEnd() && progress.started()
        ? Math.max(0, endedAt - progress.startedAt())
        : Time.UNSET;
  }

  private static boolean hungUp(JobState state, @Nullable String reason) {
    return state == JobState.COMPLETED && HUNG_UP.equals(reason);
  }

  /** Whether it is a call that completed because its lease ran out. */
  public boolean expired() {
    return state == JobState.COMPLETED && EXPIRED.equals(reason);
  }

  /** How long it queued, which leaves out transfers. Only for a job that started. */
  public long waitTime() {
    return Math.max(
        0, progress.startedAt() - progress.transfersOrNone().beforeStart() - progress.readyAt(job));
  }

  /** How long it waited for the jobs that it is after, if they all completed. */
  public long dependencyWait() {
    return progress.readyAt(job) - job.arrival();
  }

  /** Whether it was dropped after it had started. */
  public boolean cutOff() {
    return state == JobState.DROPPED && progress.started();
  }

  public long flow() {
    return Math.max(0, endedAt - job.arrival());
  }

  /** What it drew while it ran on an external cloud. Only for a job that did. */
  public double cloudWatts(Federation federation) {
    return federation.cloud(site).joules(job, Time.SECOND);
  }

  /** Whether it is a call that started, with a codec that the E-model has values for. */
  public boolean rated() {
    return job.kind() == JobKind.VOIP
        && progress.started()
        && site >= 0
        && job.options().codec() != Codec.OTHER;
  }

  /** The E-model's rating of a call that is {@link #rated}, from its codec and its path. */
  public double rating(Federation federation) {
    Codec codec = job.options().codec();
    Network network = federation.network();
    return site < federation.size()
        ? codec.rating(network.delay(home, site), network.loss(home, site))
        : codec.rating(federation.cloud(site).delay(), network.defaultLoss());
  }
}
