package dev.isobar.broker.history;

import dev.isobar.broker.ledger.HistoryReader;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import java.util.HashSet;
import java.util.LongSummaryStatistics;
import java.util.Set;

/** Gives stored jobs, in their order, the lengths that they really had, as a replay needs them. */
final class RealLengths {
  private static final int JOBS_FOR_A_MEAN = 10_000;
  private static final int MAX_WITHDRAWN = 100_000;
  private static final long USUAL_CALL = 3 * Time.MINUTE;

  private final Federation federation;
  private final long now;
  private final HistoryReader reader;
  private final Span range;
  private final Set<String> withdrawn = new HashSet<>();
  private long meanCall = Time.UNSET;

  RealLengths(Federation federation, long now, HistoryReader reader, Span range) {
    this.federation = federation;
    this.now = now;
    this.reader = reader;
    this.range = range;
  }

  Job of(JobStatus stored) {
    return withPresentOrigin(stored.job()).withDuration(length(stored));
  }

  /** What was left of it at a time before its end. */
  Job leftAt(long time, JobStatus stored) {
    return withPresentOrigin(stored.job())
        .withDuration(Math.max(0, length(stored) - workBy(time, stored)));
  }

  /** A job from a site that has been removed is dealt to the others. */
  private Job withPresentOrigin(Job job) {
    return job.origin() < federation.size() ? job : job.withOrigin(Job.NO_ORIGIN);
  }

  private long length(JobStatus stored) {
    Job job = stored.job();
    boolean started = stored.progress().started();
    long length = stored.length();
    if (length == Time.UNSET) {
      // With no length, a call that was blocked would cost a policy that carries it nothing.
      return started ? workBy(now, stored) : meanCall();
    }
    if (wasWithdrawn(stored) && (started || job.kind() == JobKind.BATCH)) {
      if (withdrawn.size() < MAX_WITHDRAWN) {
        withdrawn.add(job.id());
      }
      return Math.min(length, workBy(stored.changedAt(), stored));
    }
    // Real code takes as long as it takes.
    boolean ranCode =
        job.options().task() != null
            && stored.state() == JobState.COMPLETED
            && stored.progress().done() > 0;
    return ranCode ? stored.progress().done() : length;
  }

  /**
   * Whether a user cancelled it, or a job that it is after. One that was cancelled because the
   * federation lost its predecessor is still wanted, and another policy may get to run it.
   */
  private boolean wasWithdrawn(JobStatus stored) {
    return stored.state() == JobState.CANCELLED
        && (stored.reason() == null
            || stored.job().options().after().keySet().stream().anyMatch(withdrawn::contains));
  }

  private long meanCall() {
    if (meanCall == Time.UNSET) {
      HistoryReader.Serials all = reader.serials(range);
      LongSummaryStatistics known = new LongSummaryStatistics();
      reader.read(
          new HistoryReader.Serials(
              all.first(), Math.min(all.end(), all.first() + JOBS_FOR_A_MEAN)),
          other -> {
            if (other.job().kind() == JobKind.VOIP && other.length() != Time.UNSET) {
              known.accept(other.length());
            }
          });
      meanCall = known.getCount() == 0 ? USUAL_CALL : Math.round(known.getAverage());
    }
    return meanCall;
  }

  /** As if it had run at its last site ever since it first started. */
  private long workBy(long time, JobStatus stored) {
    long ran = stored.progress().started() ? Math.max(0, time - stored.progress().startedAt()) : 0;
    int place = stored.site();
    if (stored.job().kind() == JobKind.VOIP || place < 0 || place >= federation.places()) {
      return ran;
    }
    return Math.round(
        ran
            * (place < federation.size()
                ? federation.site(place).effectiveSpeed()
                : federation.cloud(place).speed()));
  }
}
