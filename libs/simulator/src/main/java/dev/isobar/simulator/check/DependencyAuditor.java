package dev.isobar.simulator.check;

import dev.isobar.core.broker.Holder;
import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.Workflow;
import dev.isobar.core.result.Result;
import dev.isobar.simulator.RunObserver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Checks dependencies and the figures of workflows, from the jobs' own fields. */
final class DependencyAuditor implements RunObserver {
  private final Federation federation;
  private final Map<String, JobStatus> latest = new HashMap<>();

  DependencyAuditor(Federation federation) {
    this.federation = federation;
  }

  @Override
  public void changed(JobRecord record) {
    JobStatus job = record.status();
    String id = job.job().id();
    latest.put(id, job);
    if (job.holder() == Holder.WORKFLOW
        || (job.state().isEnd() && job.stamp().move() == 0 && job.site() < 0)) {
      return;
    }
    List<Input> inputs = new ArrayList<>();
    for (Map.Entry<String, Double> named : job.job().options().after().entrySet()) {
      JobStatus parent = latest.get(named.getKey());
      Violation.unless(
          parent != null && parent.state() == JobState.COMPLETED,
          "job %s was let go before %s had completed",
          id,
          named.getKey());
      Objects.requireNonNull(parent);
      Violation.unless(
          !job.progress().started() || job.progress().startedAt() >= parent.changedAt(),
          "job %s started before %s ended",
          id,
          named.getKey());
      if (named.getValue() > 0 && federation.network().limited()) {
        inputs.add(new Input(parent.site(), named.getValue()));
      }
    }
    Violation.unless(
        job.progress().transfersOrNone().handedOver().equals(inputs),
        "job %s does not look for its inputs where they lie: %s",
        id,
        inputs);
  }

  void checkResult(Result result) {
    Map<String, List<JobStatus>> workflows = new HashMap<>();
    for (JobStatus job : latest.values()) {
      boolean orphan =
          job.job().options().after().keySet().stream()
              .anyMatch(id -> Objects.requireNonNull(latest.get(id)).state() != JobState.COMPLETED);
      Violation.unless(
          job.state() == JobState.REJECTED || orphan == (job.state() == JobState.CANCELLED),
          "job %s is %s, which does not follow from the jobs that it is after",
          job.job().id(),
          job.state());
      Workflow workflow = job.job().options().workflow();
      if (workflow != null) {
        workflows.computeIfAbsent(workflow.name(), name -> new ArrayList<>()).add(job);
      }
    }
    List<Result.WorkflowResult> counted =
        result.workflows() == null ? List.of() : result.workflows().each();
    Violation.unless(
        counted.size() == workflows.size(),
        "%d workflows were counted as %d",
        workflows.size(),
        counted.size());
    counted.forEach(each -> check(each, workflows.getOrDefault(each.name(), List.of())));
  }

  private static void check(Result.WorkflowResult counted, List<JobStatus> jobs) {
    long first = jobs.stream().mapToLong(job -> job.job().arrival()).min().orElse(0);
    long last = jobs.stream().mapToLong(JobStatus::changedAt).max().orElse(0);
    boolean completed = jobs.stream().allMatch(job -> job.state() == JobState.COMPLETED);
    Violation.unless(
        counted.jobs() == jobs.size()
            && Objects.equals(
                counted.makespanSeconds(), completed ? Time.toSeconds(last - first) : null),
        "a workflow of %d jobs from %d to %d us was counted as %s",
        jobs.size(),
        first,
        last,
        counted);
    // Each job's time is rounded to a microsecond.
    Violation.unless(
        !completed || Time.toSeconds(last - first + jobs.size()) >= counted.criticalPathSeconds(),
        "a workflow took less than its critical path: %s",
        counted);
  }
}
