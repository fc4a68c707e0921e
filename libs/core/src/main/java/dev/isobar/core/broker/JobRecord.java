package dev.isobar.core.broker;

import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.runtime.SerialTable;
import org.jspecify.annotations.Nullable;

/** The broker's working record of one open job. */
public final class JobRecord extends SerialTable.Entry {
  final Job job;
  final int home;
  FencingToken stamp;
  JobState state = JobState.ACCEPTED;
  Holder holder = Holder.BROKER;
  int site = -1;
  Progress progress = Progress.NONE;
  long changedAt;
  @Nullable String reason;

  /** The balancer that it was last handed to. Like the next two, forgotten in a restart. */
  int balancer = -1;

  /** The tick at which its holder last owned up to it. */
  long claimedAt;

  /** Whether sites have refused it so often that they no longer may. */
  boolean insisted;

  JobRecord(long serial, Job job, int home, long now) {
    super(serial);
    this.job = job;
    this.home = home;
    this.stamp = new FencingToken(serial, 1, 0);
    this.changedAt = now;
  }

  JobRecord(JobStatus status) {
    this(status.stamp().serial(), status.job(), status.home(), status.changedAt());
    stamp = status.stamp();
    state = status.state();
    holder = status.holder();
    site = status.site();
    progress = status.progress();
    reason = status.reason();
  }

  boolean call() {
    return job.kind() == JobKind.VOIP;
  }

  /** A copy that later changes leave alone. */
  public JobStatus status() {
    return new JobStatus(job, home, stamp, state, holder, site, progress, changedAt, reason);
  }
}
