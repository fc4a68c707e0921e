package dev.isobar.core.broker;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Misfit;
import dev.isobar.core.runtime.Clock;
import dev.isobar.core.workflow.JobGraph;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a submitted job is opened, waits in the backlog or in its workflow, or ends at
 * once.
 */
final class Admission {
  private final BrokerState state;
  private final Federation federation;
  private final Clock clock;
  private final HomeSelector homes;
  private final BatchWindow window;
  private final Backlog backlog;
  private final JobFlow flow;

  Admission(
      BrokerState state,
      Clock clock,
      HomeSelector homes,
      BatchWindow window,
      Backlog backlog,
      JobFlow flow) {
    this.state = state;
    this.federation = state.federation;
    this.clock = clock;
    this.homes = homes;
    this.window = window;
    this.backlog = backlog;
    this.flow = flow;
  }

  JobRecord submit(Job submitted) {
    if (submitted.options().inWorkflow()) {
      return submitTogether(List.of(submitted), List.of()).get(0);
    }
    JobRecord job = number(submitted);
    admit(job);
    return job;
  }

  List<JobRecord> submitTogether(List<Job> submitted, Collection<JobStatus> named) {
    List<JobRecord> jobs = new ArrayList<>(submitted.size());
    submitted.forEach(job -> jobs.add(number(job)));
    state.dependencies.add(new JobGraph(submitted), jobs, named);
    for (JobRecord job : jobs) {
      admit(job);
      flow.workflows().settle();
    }
    return jobs;
  }

  private JobRecord number(Job submitted) {
    int home = homes.of(submitted);
    state.countUnfinished(submitted);
    return new JobRecord(state.nextSerial++, submitted, home, clock.now());
  }

  private void admit(JobRecord job) {
    long now = job.changedAt();
    Job submitted = job.job();
    int home = job.home();
    if (!federation.anyCanRun(submitted, home, site -> true)) {
      Misfit misfit = requireNonNull(federation.misfit(submitted, home, home));
      flow.recordEnd(
          job, JobState.REJECTED, now, "no site can ever run it; at its home, " + misfit.reason());
    } else if (job.progress().precedence() != null && !flow.workflows().admit(job)) {
      return;
    } else if (!window.hasRoomFor(job)) {
      job.enterBacklog();
      flow.record(job, now);
      backlog.add(job.status());
    } else if (flow.spendPatience(job, now - job.progress().readyAt(submitted))) {
      job.foundNoRoom();
      flow.recordEnd(job, JobState.BLOCKED, now, "the broker was down");
    } else {
      flow.open(job);
    }
  }

  /** Returns null if the backlog has no such job. */
  @Nullable JobStatus cancelInBacklog(long serial) {
    JobStatus waiting = backlog.remove(serial);
    if (waiting == null) {
      return null;
    }
    JobRecord job = new JobRecord(waiting);
    flow.recordEnd(job, JobState.CANCELLED, clock.now(), null);
    flow.workflows().settle();
    return job.status();
  }
}
