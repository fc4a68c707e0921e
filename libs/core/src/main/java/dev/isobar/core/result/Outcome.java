package dev.isobar.core.result;

import dev.isobar.core.message.Progress;
import dev.isobar.core.model.Codec;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Time;
import org.jspecify.annotations.Nullable;

/**
 * How one job ended.
 *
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

  /** Only for a job that started. */
  public long waitTime() {
    return Math.max(0, progress.startedAt() - job.arrival());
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

  /** The E-model's rating of a call that started, from its codec and its path. */
  public double rating(Federation federation) {
    Codec codec = job.options().codec();
    Network network = federation.network();
    return site < federation.size()
        ? codec.rating(network.delay(home, site), network.loss(home, site))
        : codec.rating(federation.cloud(site).delay(), network.defaultLoss());
  }
}
