package dev.isobar.core.node;

import static dev.isobar.core.node.NodeBench.OTHER_NODE;
import static dev.isobar.core.node.NodeBench.batch;
import static dev.isobar.core.node.NodeBench.site;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.TaskMail;
import dev.isobar.core.message.TaskState;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NodeTasksTest {
  private static final JobOptions TASK =
      JobOptions.builder().task(new JobOptions.TaskCall("task", Map.of())).build();

  private final FakeRunner runner = new FakeRunner();
  private final NodeBench bench = new NodeBench(site(1, 1), runner);
  private final Ticket task = bench.place(batch(1, 1).options(TASK));

  @Test
  void aTaskEndsWhenItReturnsAndNotAfterItsDuration() {
    bench.advanceTo(50);
    runner.listener.completed("42");
    assertThat(bench.endOf(task).state()).isEqualTo(JobState.COMPLETED);
    assertThat(bench.endOf(task).at()).isEqualTo(50 * Time.SECOND);
    assertThat(bench.endOf(task).progress().task().result()).isEqualTo("42");
  }

  @Test
  void aTaskThatThrowsFailsWithTheReason() {
    runner.listener.failed("no luck");
    assertThat(bench.endOf(task).state()).isEqualTo(JobState.FAILED);
    assertThat(bench.endOf(task).reason()).isEqualTo("no luck");
  }

  @Test
  void mailAndTicksReachATaskAndItsMailGoesToTheBroker() {
    TaskMail mail = new TaskMail(TaskMail.Kind.LETTER, "peer", task.job().id(), 1, "hello");
    bench.receive(Address.BROKER, mail);
    bench.node.tick();
    runner.listener.post(mail);
    assertThat(runner.calls).containsExactly("start", "deliver hello", "tick");
    assertThat(bench.receiversOf(TaskMail.class)).containsExactly(Address.BROKER);
  }

  @Test
  void aTaskMovesWithItsSnapshotOnceItIsCaptured() {
    bench.move(task);
    bench.advanceTo(9);
    assertThat(bench.sent(ToNode.Migrate.class)).isEmpty();
    runner.listener.captured("snapshot");
    bench.advanceTo(12);
    assertThat(bench.sent(ToNode.Migrate.class))
        .extracting(migrate -> migrate.ticket().progress().task().snapshot())
        .containsExactly("snapshot");
  }

  @Test
  void aTaskThatCannotBeCapturedRunsOnAndTheBrokerIsToldWhy() {
    bench.move(task);
    runner.listener.notCaptured("it holds a lock");
    assertThat(bench.sent(ToBroker.Remark.class))
        .containsExactly(
            new ToBroker.Remark(task.stamp(), "it could not be moved: it holds a lock"));
    assertThat(moveOutcomes()).containsExactly(false);
    assertThat(runner.calls).containsExactly("start", "capture");
  }

  @Test
  void aSecondMoveFailsAtOnceAndAStopFailsTheFirst() {
    bench.move(task);
    bench.move(task);
    assertThat(moveOutcomes()).containsExactly(false);
    bench.stop(task);
    assertThat(moveOutcomes()).containsExactly(false, false);
    assertThat(runner.calls).containsExactly("start", "capture", "stop");
  }

  @Test
  void aStoppedTaskIsNotHeard() {
    bench.stop(task);
    runner.listener.completed("late");
    runner.listener.failed("late");
    runner.listener.notCaptured("late");
    assertThat(bench.sent(ToBroker.class)).hasOnlyElementsOfType(ToBroker.Progressed.class);
  }

  @Test
  void aDrainReturnsARunningTaskWithItsSnapshot() {
    bench.keepAwake(0);
    bench.drain();
    runner.listener.captured("snapshot");
    assertThat(bench.sent(ToBroker.Returned.class))
        .extracting(report -> report.ticket().progress())
        .extracting(progress -> progress.task().snapshot(), Progress::migrations)
        .containsExactly(tuple("snapshot", 1));
    assertThat(bench.node.load().awakeServers()).isZero();
  }

  @Test
  void aSnapshotThatCannotBeResumedHereIsRefused() {
    Progress foreign = Progress.NONE.with(new TaskState("foreign", null));
    Ticket arriving = bench.ticket(batch(1, 1).options(TASK)).with(foreign);
    bench.receive(OTHER_NODE, new ToNode.Migrate(arriving, 0));
    assertThat(bench.receiversOf(ToNode.MigrationRefused.class)).containsExactly(OTHER_NODE);
    assertThat(bench.sent(ToBroker.Remark.class))
        .extracting(ToBroker.Remark::text)
        .containsExactly("it could not be moved: unknown code");
  }

  private Stream<Boolean> moveOutcomes() {
    return bench.sent(ToBalancer.MoveOutcome.class).stream().map(ToBalancer.MoveOutcome::succeeded);
  }

  /** Runs nothing, and notes what the node asks of its one task. */
  private static final class FakeRunner implements TaskRunner, TaskRunner.Running {
    final List<String> calls = new ArrayList<>();
    TaskRunner.Listener listener;

    @Override
    public TaskRunner.Running start(Ticket ticket, TaskRunner.Listener node) {
      calls.add("start");
      listener = node;
      return this;
    }

    @Override
    public String objectionTo(String snapshot) {
      return "unknown code";
    }

    @Override
    public void capture() {
      calls.add("capture");
    }

    @Override
    public void deliver(TaskMail mail) {
      calls.add("deliver " + mail.text());
    }

    @Override
    public void tick() {
      calls.add("tick");
    }

    @Override
    public void stop() {
      calls.add("stop");
    }
  }
}
