package dev.isobar.live.replay;

import static java.util.Objects.requireNonNull;

import dev.isobar.client.JobResponse;
import dev.isobar.core.broker.Holder;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Precedence;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.TaskState;
import dev.isobar.core.message.Transfers;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what the API says of a job into the statuses that a simulation would have given. */
final class JobHistory {
  private JobHistory() {}

  /**
   * Only for a job that has ended.
   *
   * @param job as the workload has it
   * @param zero the broker's model time at the workload's time 0
   */
  static List<JobStatus> of(
      JobResponse live, Job job, @Nullable Precedence place, Federation federation, long zero) {
    long startedAt =
        live.start() == null ? Time.UNSET : Math.max(0, Time.ofSeconds(live.start()) - zero);
    Progress alone =
        new Progress(
                0,
                0,
                startedAt,
                live.foundNoRoom(),
                live.cost(),
                live.migrations(),
                TaskState.NONE,
                null,
                null)
            .withTransfers(transfersOf(live.transfer()));
    Progress progress = place == null ? alone : alone.withPrecedence(place);
    List<JobResponse.Entry> steps =
        new ArrayList<>(live.history().subList(0, live.history().size() - 1));
    steps.add(
        new JobResponse.Entry(
            requireNonNull(live.end()),
            live.state(),
            live.site(),
            live.attempt(),
            live.reason(),
            null));
    return steps.stream()
        .map(
            step ->
                new JobStatus(
                    job,
                    federation.placeOf(live.home()),
                    new FencingToken(0, step.attempt(), 0),
                    Labels.parse(JobState.class, "state", step.state()),
                    step.site() == null ? Holder.BALANCER : Holder.NODE,
                    federation.placeOf(step.site()),
                    progress,
                    Time.ofSeconds(step.at()) - zero,
                    step.reason()))
        .toList();
  }

  private static Transfers transfersOf(JobResponse.@Nullable Transfer live) {
    if (live == null) {
      return Transfers.NONE;
    }
    long before = Time.ofSeconds(live.secondsBeforeStart());
    long after = Time.ofSeconds(live.seconds()) - before;
    return new Transfers(
        List.of(), Transfers.NOWHERE, Transfers.NOWHERE, false, before, after, live.megabytes());
  }
}
