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
    void end(NodeJob resident, JobState state, @Nullable String reason);
  }

  private final @Nullable TaskRunner runner;
  private final Environment environment;
  private final Ending ending;
  private final Map<String, Hosted> byJobId = new LinkedHashMap<>();

  Tasks(@Nullable TaskRunner runner, Environment environment, Ending ending) {
    this.runner = runner;
    this.environment = environment;
    this.ending = ending;
  }

  boolean runsCodeOf(Ticket ticket) {
    return ticket.options().task() != null && runner != null && !ticket.call();
  }

  /** Whether the job can go on here. If not, the broker is told why. */
  boolean canResume(Ticket ticket) {
    String snapshot = ticket.progress().task().snapshot();
    String objection = snapshot == null || runner == null ? null : runner.objectionTo(snapshot);
    if (objection != null) {
      remark(ticket, objection);
    }
    return objection == null;
  }

  void start(NodeJob resident) {
    resident.progress = resident.progress.with(TaskState.NONE);
    byJobId.put(resident.ticket.id(), new Hosted(resident));
  }

  void stop(NodeJob resident) {
    Hosted hosted = byJobId.remove(resident.ticket.id());
    if (hosted != null) {
      hosted.running.stop();
      hosted.answer(false);
    }
  }

  /** Gets a job ready to leave, and then says whether it is. Only running code takes any time. */
  void prepareToMove(NodeJob resident, Consumer<Boolean> ready) {
    Hosted hosted = resident.runsCode ? byJobId.get(resident.ticket.id()) : null;
    if (hosted == null || hosted.awaitingCapture != null) {
      ready.accept(hosted == null);
    } else {
      hosted.awaitingCapture = ready;
      hosted.running.capture();
    }
  }

  void deliver(TaskMail mail) {
    Hosted hosted = byJobId.get(mail.to());
    if (hosted != null) {
      hosted.running.deliver(mail);
    }
  }

  void tick() {
    byJobId.values().forEach(hosted -> hosted.running.tick());
  }

  private void remark(Ticket ticket, String reason) {
    environment.send(
        Address.BROKER, new ToBroker.Remark(ticket.stamp(), "it could not be moved: " + reason));
  }

  private final class Hosted implements TaskRunner.Listener {
    private final NodeJob resident;
    private final TaskRunner.Running running;
    private @Nullable Consumer<Boolean> awaitingCapture;

    Hosted(NodeJob resident) {
      this.resident = resident;
      this.running = requireNonNull(runner).start(resident.ticket, this);
    }

    @Override
    public void completed(String result) {
      if (stillHere()) {
        resident.progress = resident.progress.with(new TaskState(null, result));
        ending.end(resident, JobState.COMPLETED, null);
      }
    }

    @Override
    public void failed(String reason) {
      if (stillHere()) {
        ending.end(resident, JobState.FAILED, reason);
      }
    }

    @Override
    public void captured(String snapshot) {
      if (stillHere()) {
        resident.progress = resident.progress.with(new TaskState(snapshot, null));
        answer(true);
      }
    }

    @Override
    public void notCaptured(String reason) {
      if (stillHere()) {
        remark(resident.ticket, reason);
        answer(false);
      }
    }

    @Override
    public void post(TaskMail mail) {
      environment.send(Address.BROKER, mail);
    }

    private boolean stillHere() {
      return resident.phase == NodeJob.Phase.RUNNING;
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
