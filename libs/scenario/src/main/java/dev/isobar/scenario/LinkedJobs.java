package dev.isobar.scenario;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.After;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.Workflow;
import dev.isobar.core.workflow.DependencyOrder;
import dev.isobar.core.workflow.JobGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes jobs fit for the broker: each comes behind those that it is after, and knows its workflow's
 * name and size, so that the broker can forget a workflow that has ended. It reads ahead only until
 * the workflows that have begun are whole.
 */
public final class LinkedJobs implements JobStream {
  private static final int LEAST_READ = 256;

  /** A job and its position in the source. A child's {@code position} is at least its parents'. */
  private record Held(Job job, long position, long linkedAs) implements Comparable<Held> {
    @Override
    public int compareTo(Held other) {
      int order = Long.compare(job.arrival(), other.job.arrival());
      order = order != 0 ? order : Long.compare(position, other.position);
      return order != 0 ? order : Long.compare(linkedAs, other.linkedAs);
    }
  }

  /** What has been read of one workflow. */
  private static final class Members {
    int count;
    long lastArrival;
    @Nullable Workflow whole;
  }

  private final JobStream source;
  private final long reach;
  private final Consumer<String> warnings;
  private final Function<InvalidField, BadInput> located;
  private final PriorityQueue<Held> linked = new PriorityQueue<>();
  private List<Held> unlinked = new ArrayList<>();
  private @Nullable Job ahead;
  private long read;
  private long linkedCount;

  /**
   * A job that is named but never comes is taken to have completed, so check the ids beforehand.
   *
   * @param reach the longest time between the arrivals of a job and one that it names, or the last
   *     before it that states the same workflow
   * @param located adds the file's name to a refusal
   */
  public LinkedJobs(
      JobStream source,
      long reach,
      Consumer<String> warnings,
      Function<InvalidField, BadInput> located) {
    this.located = located;
    this.source = source;
    this.reach = reach;
    this.warnings = warnings;
  }

  /**
   * Links jobs that are in order of arrival. Throws {@link InvalidField} for a cycle, an unknown id
   * or a job that is after one of another workflow.
   */
  public static List<Job> all(List<Job> jobs, Consumer<String> warnings) {
    if (jobs.stream().noneMatch(job -> job.options().inWorkflow())) {
      return jobs;
    }
    DependencyOrder.sorted(jobs);
    List<Job> all = new ArrayList<>(jobs.size());
    try (JobStream stream =
        new LinkedJobs(JobStream.of(jobs), Time.NEVER, warnings, problem -> problem)) {
      for (Job job = stream.next(); job != null; job = stream.next()) {
        all.add(job);
      }
    }
    return all;
  }

  @Override
  public @Nullable Job next() {
    if (read == 0) {
      ahead = source.next();
    }
    while (ahead != null && !headIsEarliest()) {
      readMore();
      try {
        link();
      } catch (InvalidField e) {
        throw located.apply(e);
      }
    }
    return linked.isEmpty() ? null : linked.remove().job();
  }

  private boolean headIsEarliest() {
    return !linked.isEmpty()
        && (unlinked.isEmpty()
            || linked.element().job().arrival() < unlinked.get(0).job().arrival());
  }

  /** Reads whole instants, and doubles what is held, so that linking it again costs O(1) a job. */
  private void readMore() {
    int wanted = Math.max(LEAST_READ, 2 * unlinked.size());
    long last = Time.UNSET;
    while (ahead != null && (unlinked.size() < wanted || ahead.arrival() == last)) {
      last = ahead.arrival();
      unlinked.add(new Held(ahead, read++, 0));
      ahead = source.next();
    }
  }

  /** Links the workflows that no unread job can join. */
  private void link() {
    JobGraph graph = new JobGraph(unlinked.stream().map(Held::job).toList());
    @Nullable String[] names = graph.workflowNames(id -> null);
    Map<String, Members> workflows = new HashMap<>();
    Members[] membersAt = new Members[graph.size()];
    for (int position = 0; position < graph.size(); position++) {
      String name = names[position];
      Members members =
          name == null ? new Members() : workflows.computeIfAbsent(name, any -> new Members());
      members.count++;
      members.lastArrival = graph.job(position).arrival();
      membersAt[position] = members;
    }
    workflows.forEach((name, members) -> members.whole = new Workflow(name, members.count));

    Held[] done = new Held[graph.size()];
    for (int position : DependencyOrder.positions(graph)) {
      requireOneWorkflow(graph, position, names);
      Members members = membersAt[position];
      if (ahead == null || Time.plus(members.lastArrival, reach) < ahead.arrival()) {
        done[position] = linked(graph, position, members.whole, done);
        linked.add(done[position]);
      }
    }
    List<Held> rest = new ArrayList<>();
    for (int position = 0; position < graph.size(); position++) {
      if (done[position] == null) {
        rest.add(unlinked.get(position));
      }
    }
    unlinked = rest;
  }

  private Held linked(JobGraph graph, int at, @Nullable Workflow workflow, Held[] done) {
    Job job = graph.job(at);
    long position = unlinked.get(at).position();
    if (workflow == null) {
      return new Held(job, position, linkedCount++);
    }
    long arrival = job.arrival();
    boolean parentMissing = false;
    for (int index = 0; index < graph.parentCount(at); index++) {
      if (graph.parent(at, index) == JobGraph.OUTSIDE) {
        parentMissing = true;
      } else {
        Held parent = done[graph.parent(at, index)];
        arrival = Math.max(arrival, parent.job().arrival());
        position = Math.max(position, parent.position());
      }
    }
    JobOptions.Builder options = job.options().toBuilder().workflow(workflow);
    if (parentMissing) {
      warnings.accept("some jobs are after jobs that were left out, and do not wait for those");
      options.after(parentsWithin(graph, at));
    }
    if (arrival > job.arrival()) {
      warnings.accept(
          "some jobs are listed to arrive before a job that they are after, and arrive with it");
      job = job.withArrival(arrival);
    }
    return new Held(job.withOptions(options.build()), position, linkedCount++);
  }

  private static Map<String, Double> parentsWithin(JobGraph graph, int position) {
    After after = graph.job(position).options().parents();
    Map<String, Double> within = new HashMap<>();
    for (int index = 0; index < after.size(); index++) {
      if (graph.parent(position, index) != JobGraph.OUTSIDE) {
        within.put(after.id(index), after.megabytes(index));
      }
    }
    return within;
  }

  /** The broker keeps a job only as long as its own workflow. */
  private static void requireOneWorkflow(JobGraph graph, int position, @Nullable String[] names) {
    for (int index = 0; index < graph.parentCount(position); index++) {
      int parent = graph.parent(position, index);
      if (parent != JobGraph.OUTSIDE && !requireNonNull(names[position]).equals(names[parent])) {
        throw new InvalidField(
            "after",
            String.format(
                "joins job '%s' of workflow '%s' to job '%s' of workflow '%s'; give both one workflow",
                graph.job(position).id(), names[position], graph.job(parent).id(), names[parent]));
      }
    }
  }

  @Override
  public double progress() {
    return source.progress();
  }

  @Override
  public void close() {
    source.close();
  }
}
