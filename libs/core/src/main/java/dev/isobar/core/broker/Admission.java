package dev.isobar.core.broker;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Misfit;
import dev.isobar.core.runtime.Clock;
import org.jspecify.annotations.Nullable;

/** Decides whether a submitted job is opened, waits in the backlog, or ends at once. */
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
    long now = clock.now();
    int home = homes.of(submitted);
    JobRecord job = new JobRecord(state.nextSerial++, submitted, home, now);
    state.countUnfinished(submitted);
    if (!federation.anyCanRun(submitted, home, site -> true)) {
      Misfit misfit = requireNonNull(federation.misfit(submitted, home, home));
      flow.recordEnd(
          job, JobState.REJECTED, now, "no site can ever run it; at its home, " + misfit.reason());
    } else if (!window.hasRoomFor(job)) {
      job.enterBacklog();
      flow.record(job, now);
      backlog.add(job.status());
    } else if (flow.spendPatience(job, now - submitted.arrival())) {
      job.foundNoRoom();
      flow.recordEnd(job, JobState.BLOCKED, now, "the broker was down");
    } else {
      flow.open(job);
    }
    return job;
  }

  /** Returns null if the backlog has no such job. */
  @Nullable JobStatus cancelInBacklog(long serial) {
    JobStatus waiting = backlog.remove(serial);
    if (waiting == null) {
      return null;
    }
    JobRecord job = new JobRecord(waiting);
    flow.recordEnd(job, JobState.CANCELLED, clock.now(), null);
    return job.status();
  }
}
