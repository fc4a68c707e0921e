package dev.isobar.cli.replay;

import dev.isobar.core.broker.Holder;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.TaskState;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code GET /jobs/ID} says has become of a job, in seconds of the broker's model time. */
record LiveJob(
    String state,
    @Nullable String site,
    String home,
    int attempt,
    double arrival,
    @Nullable Double start,
    @Nullable Double end,
    boolean foundNoRoom,
    int migrations,
    double cost,
    @Nullable String reason,
    List<Step> history) {

  record Step(
      double at, String state, @Nullable String site, int attempt, @Nullable String reason) {}

  /**
   * Its statuses as a simulation would have given them, or none if it has not ended.
   *
   * @param job as the workload has it
   * @param zero the broker's model time at the workload's time 0
   */
  List<JobStatus> life(Job job, Federation federation, long zero) {
    if (end == null) {
      return List.of();
    }
    long startedAt = start == null ? Time.UNSET : Math.max(0, Time.ofSeconds(start) - zero);
    Progress progress =
        new Progress(0, 0, startedAt, foundNoRoom, cost, migrations, TaskState.NONE);
    List<Step> steps = new ArrayList<>(history.subList(0, history.size() - 1));
    steps.add(new Step(end, state, site, attempt, reason));
    return steps.stream()
        .map(
            step ->
                new JobStatus(
                    job,
                    federation.placeOf(home),
                    new FencingToken(0, step.attempt(), 0),
                    Labels.parse(JobState.class, "state", step.state()),
                    step.site() == null ? Holder.BALANCER : Holder.NODE,
                    federation.placeOf(step.site()),
                    progress,
                    Time.ofSeconds(step.at()) - zero,
                    step.reason()))
        .toList();
  }
}
