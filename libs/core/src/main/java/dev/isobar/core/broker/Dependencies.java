package dev.isobar.core.broker;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.Precedence;
import dev.isobar.core.model.After;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.SerialTable;
import dev.isobar.core.workflow.CriticalPath;
import dev.isobar.core.workflow.DependencyOrder;
import dev.isobar.core.workflow.JobGraph;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs wait for which, and which workflows are open. It holds the unfinished jobs of
 * workflows and those that they name, and forgets each when it ends. Nothing of it is stored: a
 * live broker builds it again from its ledger's jobs.
 */
final class Dependencies {
  private final double highestSpeed;
  private final SerialTable<WorkflowJob> unfinished = new SerialTable<>();

  /** By id, the jobs of the workflows that have jobs still to come, ended or not. */
  private final Map<String, WorkflowJob> kept = new HashMap<>();

  private final Map<String, OpenWorkflow> workflows = new HashMap<>();

  /** The unfinished jobs that are part of a workflow. */
  private int members;

  private final UpwardRank upwardRank;

  Dependencies(Federation federation) {
    upwardRank = new UpwardRank(federation);
    highestSpeed = federation.highestSpeed();
  }

  int members() {
    return members;
  }

  /** Null for a job that is of no workflow, and that no job names. */
  @Nullable WorkflowJob of(JobRecord job) {
    return unfinished.isEmpty() ? null : unfinished.get(job.serial());
  }

  /**
   * Takes in jobs that are submitted together, parents first, and gives those of workflows their
   * {@link Precedence}.
   *
   * @param named the earlier jobs that they name, as far as the host retains them
   */
  void add(JobGraph graph, List<JobRecord> records, Collection<JobStatus> named) {
    Map<String, WorkflowJob> earlier = follow(named);
    @Nullable String[] names = graph.workflowNames(id -> workflowPassedOnBy(find(id, earlier)));
    long[] ranks = upwardRank.of(graph);
    WorkflowJob[] added = new WorkflowJob[graph.size()];
    for (int position = 0; position < graph.size(); position++) {
      String name = names[position];
      if (name == null) {
        continue;
      }
      Job job = graph.job(position);
      WorkflowJob[] parents = new WorkflowJob[graph.parentCount(position)];
      for (int index = 0; index < parents.length; index++) {
        int parent = graph.parent(position, index);
        parents[index] = parent != JobGraph.OUTSIDE ? added[parent] : require(job, index, earlier);
      }
      added[position] = add(records.get(position), name, ranks[position], parents);
    }
    for (WorkflowJob job : added) {
      if (job != null) {
        keepWhileNeeded(job, requireNonNull(job.workflow));
      }
    }
  }

  /**
   * Takes in the open jobs that a ledger kept, oldest first.
   *
   * @param named the retained jobs that the waiting ones name
   */
  void restore(List<JobRecord> open, Collection<JobStatus> named) {
    for (JobRecord record : open) {
      Precedence place = record.progress().precedence();
      if (place != null) {
        OpenWorkflow workflow = join(record.job(), place.workflow(), place.since());
        remember(record, place.path(), workflow);
      }
    }
    Map<String, WorkflowJob> earlier = follow(named);
    for (JobRecord record : open) {
      WorkflowJob vertex = of(record);
      if (vertex != null && record.awaitsOthers()) {
        After after = record.job().options().parents();
        WorkflowJob[] parents = new WorkflowJob[after.size()];
        for (int index = 0; index < parents.length; index++) {
          String id = after.id(index);
          WorkflowJob parent = find(id, earlier);
          // A later serial means that the id has been used again.
          parents[index] =
              parent != null && parent.serial() < vertex.serial() ? parent : expired(id, record);
        }
        vertex.await(parents);
      }
    }
  }

  /** To be called just before a job ends. Returns the job's vertex, if it has one. */
  @Nullable WorkflowJob ending(JobRecord job, JobState state, long at) {
    WorkflowJob vertex = of(job);
    if (vertex != null && ended(vertex, state, job.site() < 0 ? job.home() : job.site(), at)) {
      job.place(requireNonNull(job.progress().precedence()).endingWorkflow());
    }
    return vertex;
  }

  /** Records a job's end, and returns whether its workflow ends with it. */
  private boolean ended(WorkflowJob job, JobState state, int site, long at) {
    job.ended(state, site, at);
    OpenWorkflow workflow = job.workflow;
    unfinished.remove(job);
    if (workflow == null) {
      return false;
    }
    members--;
    if (!workflow.jobEnded()) {
      return false;
    }
    workflows.remove(workflow.name);
    return true;
  }

  private WorkflowJob add(JobRecord record, String name, long rank, WorkflowJob[] parents) {
    Job job = record.job();
    OpenWorkflow workflow = join(job, name, job.arrival());
    long before = 0;
    for (WorkflowJob parent : parents) {
      // A job of no workflow counts toward those that wait for it.
      if (parent.workflow == workflow || (parent.workflow == null && parent.end == null)) {
        before = Math.max(before, parent.path);
        workflow.since = Math.min(workflow.since, parent.since);
      }
    }
    long path = CriticalPath.plus(before, job, highestSpeed);
    record.place(
        new Precedence(workflow.name, workflow.since, before, path, rank, Time.UNSET, null, false));
    WorkflowJob vertex = remember(record, path, workflow);
    vertex.await(parents);
    return vertex;
  }

  private void keepWhileNeeded(WorkflowJob job, OpenWorkflow workflow) {
    if (workflow.expectsMore()) {
      workflow.keptIds.add(job.id);
      kept.put(job.id, job);
    } else if (!workflow.keptIds.isEmpty()) {
      workflow.keptIds.forEach(kept::remove);
      workflow.keptIds.clear();
    }
  }

  private OpenWorkflow join(Job job, String name, long since) {
    OpenWorkflow workflow = workflows.get(name);
    if (workflow == null) {
      workflow = new OpenWorkflow(name, since);
      workflows.put(name, workflow);
    }
    workflow.since = Math.min(workflow.since, since);
    workflow.submitted(job.options().workflow());
    members++;
    return workflow;
  }

  private WorkflowJob remember(JobRecord record, long path, OpenWorkflow workflow) {
    String id = record.job().id();
    WorkflowJob vertex = new WorkflowJob(id, record.serial(), workflow.since, path, workflow);
    unfinished.add(vertex);
    return vertex;
  }

  /** Begins to follow those that are unfinished, and returns all by id. */
  private Map<String, WorkflowJob> follow(Collection<JobStatus> named) {
    Map<String, WorkflowJob> byId = new HashMap<>();
    for (JobStatus status : named) {
      WorkflowJob known = unfinished.get(status.stamp().serial());
      byId.put(status.job().id(), known != null ? known : follow(status));
    }
    return byId;
  }

  private WorkflowJob follow(JobStatus status) {
    Job job = status.job();
    Precedence place = status.progress().precedence();
    long serial = status.stamp().serial();
    WorkflowJob vertex =
        place == null
            ? new WorkflowJob(
                job.id(), serial, job.arrival(), CriticalPath.plus(0, job, highestSpeed), null)
            : new WorkflowJob(
                job.id(), serial, place.since(), place.path(), stillOpen(status, place));
    if (status.state().isEnd()) {
      vertex.ended(
          status.state(), status.site() < 0 ? status.home() : status.site(), status.changedAt());
    } else {
      unfinished.add(vertex);
    }
    return vertex;
  }

  /** Null if the job's workflow has ended, even if a later one has taken its name. */
  private @Nullable OpenWorkflow stillOpen(JobStatus job, Precedence place) {
    OpenWorkflow workflow = workflows.get(place.workflow());
    return workflow != null && workflow.since <= job.job().arrival() ? workflow : null;
  }

  private @Nullable WorkflowJob find(String id, Map<String, WorkflowJob> earlier) {
    return kept.getOrDefault(id, earlier.get(id));
  }

  /**
   * Its own if that is open. A job of none gives its id to the workflow of those that wait for it.
   */
  private @Nullable String workflowPassedOnBy(@Nullable WorkflowJob parent) {
    if (parent == null) {
      return null;
    }
    if (parent.workflow != null) {
      return parent.workflow.name;
    }
    return parent.end == null || workflows.containsKey(parent.id) ? parent.id : null;
  }

  private WorkflowJob require(Job job, int index, Map<String, WorkflowJob> earlier) {
    String id = job.options().parents().id(index);
    WorkflowJob parent = find(id, earlier);
    if (parent == null) {
      throw DependencyOrder.unknown(job.id(), id);
    }
    return parent;
  }

  /**
   * A parent that the ledger no longer retains. It completed, or its child would have been
   * cancelled. Its site is not known any more, so the child's home stands in.
   */
  private static WorkflowJob expired(String id, JobRecord child) {
    WorkflowJob parent = new WorkflowJob(id, 0, 0, 0, null);
    parent.ended(JobState.COMPLETED, child.home(), 0);
    return parent;
  }
}
