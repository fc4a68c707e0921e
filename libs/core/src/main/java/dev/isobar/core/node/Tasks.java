package dev.isobar.core.node;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.TaskMail;
import dev.isobar.core.message.TaskState;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.model.JobState;
import dev.isobar.core.runtime.Environment;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The real code running on a node. With no runner there is none, and every job runs by its
 * duration.
 */
final class Tasks {
  /** How a task's job is ended. */
  interface Ending {
    void end(NodeJob job, JobState state, @Nullable String reason);
  }

  private final @Nullable TaskRunner runner;
  private final Environment environment;
  private final Ending ending;
  private final Map<String, RunningTask> byJobId = new LinkedHashMap<>();

  Tasks(@Nullable TaskRunner runner, Environment environment, Ending ending) {
    this.runner = runner;
    this.environment = environment;
    this.ending = ending;
  }

  boolean runsCodeOf(Ticket ticket) {
    return ticket.options().task() != null && runner != null && !ticket.call();
  }

  /** Whether the job's snapshot, if any, can be resumed here. If not, the broker is told why. */
  boolean canResume(Ticket ticket) {
    String snapshot = ticket.progress().task().snapshot();
    String objection = snapshot == null || runner == null ? null : runner.objectionTo(snapshot);
    if (objection != null) {
      remark(ticket, objection);
    }
    return objection == null;
  }

  void start(NodeJob job) {
    job.progress = job.progress.with(TaskState.NONE);
    byJobId.put(job.ticket.id(), new RunningTask(job));
  }

  void stop(NodeJob job) {
    RunningTask task = byJobId.remove(job.ticket.id());
    if (task != null) {
      task.running.stop();
      task.answer(false);
    }
  }

  /**
   * Captures the job's task, if one is running, and tells {@code ready} whether the job can move.
   */
  void prepareToMove(NodeJob job, Consumer<Boolean> ready) {
    RunningTask task = job.runsCode ? byJobId.get(job.ticket.id()) : null;
    if (task == null || task.awaitingCapture != null) {
      ready.accept(task == null);
    } else {
      task.awaitingCapture = ready;
      task.running.capture();
    }
  }

  void deliver(TaskMail mail) {
    RunningTask task = byJobId.get(mail.to());
    if (task != null) {
      task.running.deliver(mail);
    }
  }

  void tick() {
    byJobId.values().forEach(task -> task.running.tick());
  }

  private void remark(Ticket ticket, String reason) {
    environment.send(
        Address.BROKER, new ToBroker.Remark(ticket.stamp(), "it could not be moved: " + reason));
  }

  private final class RunningTask implements TaskRunner.Listener {
    private final NodeJob job;
    private final TaskRunner.Running running;
    private @Nullable Consumer<Boolean> awaitingCapture;

    RunningTask(NodeJob job) {
      this.job = job;
      this.running = requireNonNull(runner).start(job.ticket, this);
    }

    @Override
    public void completed(String result) {
      if (stillRunning()) {
        job.progress = job.progress.with(new TaskState(null, result));
        ending.end(job, JobState.COMPLETED, null);
      }
    }

    @Override
    public void failed(String reason) {
      if (stillRunning()) {
        ending.end(job, JobState.FAILED, reason);
      }
    }

    @Override
    public void captured(String snapshot) {
      if (stillRunning()) {
        job.progress = job.progress.with(new TaskState(snapshot, null));
        answer(true);
      }
    }

    @Override
    public void notCaptured(String reason) {
      if (stillRunning()) {
        remark(job.ticket, reason);
        answer(false);
      }
    }

    @Override
    public void post(TaskMail mail) {
      environment.send(Address.BROKER, mail);
    }

    private boolean stillRunning() {
      return job.phase == NodeJob.Phase.RUNNING;
    }

    private void answer(boolean captured) {
      Consumer<Boolean> ready = awaitingCapture;
      awaitingCapture = null;
      if (ready != null) {
        ready.accept(captured);
      }
    }
  }
}
