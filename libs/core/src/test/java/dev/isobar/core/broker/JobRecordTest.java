package dev.isobar.core.broker;

import static dev.isobar.core.broker.BrokerBench.batch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.TaskState;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobRecordTest {
  private static final Job JOB = batch().build("job");
  private static final FencingToken TOKEN = new FencingToken(1, 1, 5);

  private static final Map<String, Consumer<JobRecord>> STEPS =
      Map.of(
          "backlog", JobRecord::enterBacklog,
          "broker", job -> job.restart("lost"),
          "balancer", job -> job.handTo(0),
          "queue", job -> job.progressedAt(0, report(JobState.QUEUED, Progress.NONE)),
          "run", job -> job.progressedAt(0, report(JobState.RUNNING, Progress.NONE)),
          "cloud", job -> job.startOnCloud(2, 0),
          "end", job -> job.end(JobState.CANCELLED, null),
          "amend", job -> job.addWait(1),
          "remark", job -> job.remark("text"));

  @ParameterizedTest
  @CsvSource({
    "ACCEPTED,  BACKLOG,  broker end amend remark",
    "ACCEPTED,  BROKER,   balancer cloud end amend remark",
    "ACCEPTED,  BALANCER, broker queue run cloud end amend remark",
    "QUEUED,    NODE,     broker queue run cloud end amend remark",
    "RUNNING,   NODE,     broker queue run end amend remark",
    "RUNNING,   CLOUD,    broker end amend remark",
    "COMPLETED, NODE,     ''",
    "BLOCKED,   BROKER,   ''"
  })
  void onlyTheListedStepsAreTakenAndARefusedOneChangesNothing(
      JobState state, Holder holder, String legal) {
    JobStatus before = status(state, holder);
    STEPS.forEach(
        (name, step) -> {
          JobRecord job = new JobRecord(before);
          if (List.of(legal.split(" ", -1)).contains(name)) {
            step.accept(job);
            assertThat(job.status()).as(name).isNotEqualTo(before);
          } else {
            assertThatIllegalStateException()
                .as(name)
                .isThrownBy(() -> step.accept(job))
                .withMessageStartingWith("job job is ");
            assertThat(job.status()).as(name).isEqualTo(before);
          }
        });
  }

  @Test
  void aJobCannotEndInAStateThatIsNoEnd() {
    JobRecord job = new JobRecord(status(JobState.QUEUED, Holder.NODE));
    assertThatIllegalStateException()
        .isThrownBy(() -> job.end(JobState.RUNNING, null))
        .withMessage("job job is QUEUED and cannot end as RUNNING");
  }

  @Test
  void aSnapshotIsDroppedOnceANodeHasIt() {
    JobRecord job = new JobRecord(status(JobState.ACCEPTED, Holder.BALANCER));
    job.progressedAt(0, report(JobState.RUNNING, Progress.NONE.with(new TaskState("big", null))));
    assertThat(job.status().progress().task()).isEqualTo(TaskState.NONE);
  }

  private static JobStatus status(JobState state, Holder holder) {
    return new JobStatus(JOB, 0, TOKEN, state, holder, 0, Progress.NONE, 0, null);
  }

  private static ToBroker.Progressed report(JobState state, Progress progress) {
    return new ToBroker.Progressed(TOKEN.handedOver(), state, 1, progress);
  }
}
