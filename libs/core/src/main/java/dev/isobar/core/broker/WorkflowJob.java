package dev.isobar.core.broker;

import dev.isobar.core.model.JobState;
import dev.isobar.core.runtime.SerialTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job as a vertex of the dependency graph. It may outlive the job's record. */
final class WorkflowJob extends SerialTable.Entry {
  private static final WorkflowJob[] NONE = new WorkflowJob[0];

  final String id;

  /** When its workflow began; for a job of none, its own arrival. */
  final long since;

  /** The longest chain of its workflow that ends with it, at the highest speed. */
  final long path;

  /** Null for a job that was submitted as part of none, and named later. */
  final @Nullable OpenWorkflow workflow;

  /**
   * In the order of its {@code after}. Let go when it stops waiting, so no chain stays in memory.
   */
  WorkflowJob[] parents = NONE;

  int unfinishedParents;

  private List<WorkflowJob> dependants = List.of();

  // How it ended, once it has.
  @Nullable JobState end;
  int site;
  long endedAt;

  WorkflowJob(String id, long serial, long since, long path, @Nullable OpenWorkflow workflow) {
    super(serial);
    this.id = id;
    this.since = since;
    this.path = path;
    this.workflow = workflow;
  }

  void await(WorkflowJob[] all) {
    parents = all;
    for (WorkflowJob parent : all) {
      if (parent.end == null) {
        unfinishedParents++;
        if (parent.dependants.isEmpty()) {
          parent.dependants = new ArrayList<>(2);
        }
        parent.dependants.add(this);
      }
    }
  }

  /** A parent that has ended without completing, if there is one. */
  @Nullable WorkflowJob failedParent() {
    for (WorkflowJob parent : parents) {
      if (parent.end != null && parent.end != JobState.COMPLETED) {
        return parent;
      }
    }
    return null;
  }

  void stopWaiting() {
    parents = NONE;
  }

  void ended(JobState state, int place, long at) {
    end = state;
    site = place;
    endedAt = at;
    stopWaiting();
  }

  /** In order of submission. It forgets them. */
  List<WorkflowJob> takeDependants() {
    List<WorkflowJob> taken = dependants;
    dependants = List.of();
    return taken;
  }
}
