package dev.isobar.core.result;

import dev.isobar.core.message.Precedence;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Totals of workflows. One is measured if its first job is, and counted when its last job ends. */
public final class WorkflowTally {
  /** Further workflows are in the totals alone, so that memory has a bound. */
  private static final int MAX_LISTED = 10_000;

  /** The ended jobs of one workflow. */
  public record Part(String name, long jobs, long completed, long since, long lastEnd, long path) {
    private Part plus(Part more) {
      return new Part(
          name,
          jobs + more.jobs,
          completed + more.completed,
          Math.min(since, more.since),
          Math.max(lastEnd, more.lastEnd),
          Math.max(path, more.path));
    }

    private long makespan() {
      return Math.max(0, lastEnd - since);
    }

    private @Nullable Double overCriticalPath() {
      return completed == jobs && path > 0 ? (double) makespan() / (double) path : null;
    }

    private Result.WorkflowResult result() {
      return new Result.WorkflowResult(
          name,
          jobs,
          completed,
          Time.toSeconds(since),
          completed == jobs ? Time.toSeconds(makespan()) : null,
          Time.toSeconds(path),
          overCriticalPath());
    }
  }

  /** The form that a ledger stores. */
  public record Saved(
      List<Part> open,
      List<Part> listed,
      long ended,
      long ratios,
      double ratioSum,
      TimeHistogram.Saved makespans,
      TimeHistogram.Saved waits) {}

  private final Span measure;
  private final Map<String, Part> open = new HashMap<>();
  private final List<Part> listed = new ArrayList<>();
  private final TimeHistogram makespans = new TimeHistogram();
  private final TimeHistogram waits = new TimeHistogram();
  private long ended;
  private long ratios;
  private double ratioSum;

  WorkflowTally(Span measure) {
    this.measure = measure;
  }

  /** Takes every job of a workflow that ends, measured or not. */
  void add(Outcome job, Precedence place) {
    if (place.ready()
        && !job.job().options().after().isEmpty()
        && measure.contains(job.job().arrival())) {
      waits.add(job.dependencyWait());
    }
    long completed = job.state() == JobState.COMPLETED ? 1 : 0;
    Part own = new Part(place.workflow(), 1, completed, place.since(), job.endedAt(), place.path());
    Part soFar = open.merge(own.name(), own, Part::plus);
    if (place.endsWorkflow()) {
      open.remove(own.name());
      if (measure.contains(soFar.since())) {
        count(soFar);
      }
    }
  }

  void add(Saved saved) {
    saved.open().forEach(part -> open.merge(part.name(), part, Part::plus));
    saved.listed().forEach(this::list);
    ended += saved.ended();
    ratios += saved.ratios();
    ratioSum += saved.ratioSum();
    makespans.add(saved.makespans());
    waits.add(saved.waits());
  }

  Saved save() {
    return new Saved(
        List.copyOf(open.values()),
        List.copyOf(listed),
        ended,
        ratios,
        ratioSum,
        makespans.save(),
        waits.save());
  }

  /** Null until a job of a workflow has ended. */
  Result.@Nullable Workflows result() {
    if (ended == 0 && open.isEmpty()) {
      return null;
    }
    return new Result.Workflows(
        ended,
        makespans.count(),
        makespans.count() == 0 ? null : makespans.distribution(),
        ratios == 0 ? null : ratioSum / (double) ratios,
        waits.count() == 0 ? null : waits.distribution(),
        listed.stream().map(Part::result).toList());
  }

  private void count(Part workflow) {
    ended++;
    list(workflow);
    if (workflow.completed() == workflow.jobs()) {
      makespans.add(workflow.makespan());
    }
    Double ratio = workflow.overCriticalPath();
    if (ratio != null) {
      ratios++;
      ratioSum += ratio;
    }
  }

  private void list(Part workflow) {
    if (listed.size() < MAX_LISTED) {
      listed.add(workflow);
    }
  }
}
