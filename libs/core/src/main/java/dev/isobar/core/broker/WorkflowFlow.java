package dev.isobar.core.broker;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.Precedence;
import dev.isobar.core.model.After;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a job until the jobs that it is after have completed, and cancels it if one of them ends in
 * another way. A release or a cancellation is journalled in the same step as the end that caused
 * it.
 */
final class WorkflowFlow {
  private final BrokerState state;
  private final Dependencies dependencies;
  private final Clock clock;
  private final BatchWindow window;
  private final JobSteps flow;

  /** Ended jobs whose dependants are still to be told. A queue, as a chain may be very long. */
  private final ArrayDeque<WorkflowJob> ended = new ArrayDeque<>();

  private boolean settling;

  WorkflowFlow(BrokerState state, Clock clock, BatchWindow window, JobSteps flow) {
    this.state = state;
    this.dependencies = state.dependencies;
    this.clock = clock;
    this.window = window;
    this.flow = flow;
  }

  /** Returns whether a job that has just been submitted may run. If not, it waits or has ended. */
  boolean admit(JobRecord job) {
    WorkflowJob vertex = requireNonNull(dependencies.of(job));
    WorkflowJob failed = vertex.failedParent();
    if (failed != null) {
      flow.recordEnd(job, JobState.CANCELLED, clock.now(), giveUp(job, failed));
      return false;
    }
    if (vertex.unfinishedParents == 0) {
      markReady(job, vertex);
      if (window.hasRoomFor(job)) {
        return true;
      }
    }
    job.enterWaiting();
    state.open.add(job);
    flow.record(job, clock.now());
    if (!job.awaitsOthers()) {
      window.addReady(job);
    }
    return false;
  }

  /** Takes up the jobs that an earlier incarnation left waiting. */
  void resume(List<JobRecord> open) {
    for (JobRecord job : open) {
      if (job.phase() == JobPhase.WAITING && !job.awaitsOthers()) {
        window.addReady(job);
      }
    }
    // An edit of the federation may have ended a parent while no broker ran.
    for (JobRecord job : open) {
      if (job.phase() == JobPhase.WAITING && job.awaitsOthers()) {
        WorkflowJob vertex = requireNonNull(dependencies.of(job));
        WorkflowJob failed = vertex.failedParent();
        if (failed != null) {
          cancel(job, failed);
        } else if (vertex.unfinishedParents == 0) {
          release(job, vertex);
        }
      }
    }
  }

  /** To be called just before a job ends, and followed by {@link #settle}. */
  void ending(JobRecord job, JobState endState, long at) {
    WorkflowJob vertex = dependencies.ending(job, endState, at);
    if (vertex != null) {
      ended.add(vertex);
    }
  }

  /** Releases or cancels the dependants of the jobs that have ended. */
  void settle() {
    if (ended.isEmpty() || settling) {
      return;
    }
    settling = true;
    for (WorkflowJob parent = ended.poll(); parent != null; parent = ended.poll()) {
      for (WorkflowJob child : parent.takeDependants()) {
        if (child.end == null) {
          tell(child, parent);
        }
      }
    }
    settling = false;
  }

  private void tell(WorkflowJob child, WorkflowJob parent) {
    if (parent.end == JobState.COMPLETED && --child.unfinishedParents > 0) {
      return;
    }
    JobRecord job = state.open.get(child.serial());
    if (job == null) {
      // It is later in the batch that is being submitted, and will find its parent ended.
      return;
    }
    if (parent.end != JobState.COMPLETED) {
      cancel(job, parent);
    } else {
      release(job, child);
    }
  }

  private void cancel(JobRecord job, WorkflowJob failed) {
    flow.end(job, JobState.CANCELLED, clock.now(), giveUp(job, failed));
  }

  private void release(JobRecord job, WorkflowJob vertex) {
    markReady(job, vertex);
    if (window.hasRoomFor(job)) {
      flow.release(job);
    } else {
      flow.record(job, clock.now());
      window.addReady(job);
    }
  }

  private void markReady(JobRecord job, WorkflowJob vertex) {
    long readyAt = job.job().arrival();
    @Nullable String last = null;
    for (WorkflowJob parent : vertex.parents) {
      if (parent.endedAt > readyAt || (last == null && job.phase() == JobPhase.WAITING)) {
        readyAt = Math.max(readyAt, parent.endedAt);
        last = parent.id;
      }
    }
    job.place(precedence(job).afterWaiting(readyAt, last));
    if (state.federation.network().limited()) {
      handInputsTo(job, vertex.parents);
    }
    vertex.stopWaiting();
  }

  private void handInputsTo(JobRecord job, WorkflowJob[] parents) {
    After after = job.job().options().parents();
    List<Input> inputs = new ArrayList<>(parents.length);
    for (int index = 0; index < parents.length; index++) {
      if (after.megabytes(index) > 0) {
        // Places past the last have been removed from the federation.
        int site = parents[index].site;
        inputs.add(
            new Input(
                site < state.federation.places() ? site : job.home(), after.megabytes(index)));
      }
    }
    if (!inputs.isEmpty()) {
      job.handInputs(inputs);
    }
  }

  /** Returns the reason. It names only the parent, so that it does not grow along a chain. */
  private static String giveUp(JobRecord job, WorkflowJob parent) {
    job.place(precedence(job).afterWaiting(Time.UNSET, parent.id));
    return "it is after job '"
        + parent.id
        + "', which ended as "
        + Labels.of(requireNonNull(parent.end));
  }

  private static Precedence precedence(JobRecord job) {
    return requireNonNull(job.progress().precedence());
  }
}
