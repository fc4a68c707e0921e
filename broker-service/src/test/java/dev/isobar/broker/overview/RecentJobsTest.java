package dev.isobar.broker.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.broker.ledger.Change;
import dev.isobar.client.Recent;
import dev.isobar.core.broker.Holder;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class RecentJobsTest {
  private static final Progress STARTED = Progress.NONE.afterRunning(3 * Time.SECOND, 0, 0);
  private static final Recent NOTHING = new Recent(null, null, null, null);

  private long seconds;
  private final RecentJobs recent = new RecentJobs(() -> TimeUnit.SECONDS.toNanos(seconds));

  @Test
  void aFirstStartCountsOnAnyAttemptAndASecondStartDoesNot() {
    recent.add(List.of(step(JobKind.BATCH, STARTED, JobState.RUNNING, STARTED)));
    assertThat(recent.figures()).isEqualTo(NOTHING);

    recent.add(List.of(step(JobKind.BATCH, Progress.NONE, JobState.RUNNING, STARTED)));
    assertThat(recent.figures().batchWaitSeconds().mean()).isEqualTo(3);
    assertThat(recent.figures().callSetupSeconds()).isNull();
  }

  @Test
  void droppedCallsAreLostButNotBlocked() {
    endCalls(300, JobState.DROPPED, STARTED);
    endCalls(17, JobState.BLOCKED, Progress.NONE);
    endCalls(300, JobState.COMPLETED, STARTED);
    recent.add(List.of(step(JobKind.BATCH, Progress.NONE, JobState.FAILED, Progress.NONE)));

    assertThat(recent.figures().blockedShare()).isEqualTo(17.0 / 617);
    assertThat(recent.figures().lostShare()).isEqualTo(317.0 / 617);
  }

  @Test
  void eachFigureIsUnknownAgainAfterItsWindow() {
    recent.add(List.of(step(JobKind.VOIP, Progress.NONE, JobState.DROPPED, STARTED)));

    seconds = 10;
    assertThat(recent.figures().callSetupSeconds()).isNotNull();
    seconds = 11;
    assertThat(recent.figures()).isEqualTo(new Recent(null, null, 0.0, 1.0));
    seconds = 301;
    assertThat(recent.figures()).isEqualTo(NOTHING);
  }

  private void endCalls(int count, JobState state, Progress progress) {
    recent.add(Collections.nCopies(count, step(JobKind.VOIP, progress, state, progress)));
  }

  private static Change step(JobKind kind, Progress before, JobState state, Progress after) {
    Job job = Job.builder().kind(kind).duration(60).build("job");
    FencingToken second = new FencingToken(1, 2, 0);
    return new Change(
        new JobStatus(job, 0, second, JobState.ACCEPTED, Holder.BROKER, -1, before, 0, null),
        new JobStatus(job, 0, second, state, Holder.NODE, 0, after, 0, null));
  }
}
