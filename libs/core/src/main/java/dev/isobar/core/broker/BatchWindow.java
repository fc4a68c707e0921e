package dev.isobar.core.broker;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Misfit;
import dev.isobar.core.runtime.Environment;
import org.jspecify.annotations.Nullable;

/** Lets jobs in: at once, or through the backlog while their home has too many open. */
final class BatchWindow {
  private final BrokerState books;
  private final Federation federation;
  private final Environment environment;
  private final JobFlow flow;
  private final Homes homes;
  private final Backlog backlog;
  private final int window;
  private final int[] batchJobsOpen;

  BatchWindow(
      BrokerState books,
      Environment environment,
      Membership members,
      JobFlow flow,
      Broker.Settings settings) {
    this.books = books;
    this.federation = books.federation;
    this.environment = environment;
    this.flow = flow;
    this.homes = new Homes(books, members);
    this.backlog = settings.backlog();
    this.window = settings.window();
    this.batchJobsOpen = new int[federation.size()];
  }

  JobRecord accept(Job submitted) {
    long now = environment.now();
    JobRecord job = new JobRecord(books.nextSerial++, submitted, homes.of(submitted), now);
    books.unfinished += books.measured(submitted);
    if (!federation.anyCanRun(submitted, job.home, site -> true)) {
      Misfit misfit = requireNonNull(federation.misfit(submitted, job.home, job.home));
      flow.close(
          job, JobState.REJECTED, now, "no site can ever run it; at its home, " + misfit.reason());
    } else if (!job.call() && batchJobsOpen[job.home] >= window) {
      job.holder = Holder.BACKLOG;
      flow.changed(job, now);
      backlog.add(job.status());
    } else if (job.call() && flow.outOfPatience(job, now - submitted.arrival())) {
      job.progress = job.progress.afterQueueing(0);
      flow.close(job, JobState.BLOCKED, now, "the broker was down");
    } else {
      flow.open(job);
    }
    return job;
  }

  @Nullable JobStatus cancelInBacklog(long serial) {
    JobStatus waiting = backlog.remove(serial);
    if (waiting == null) {
      return null;
    }
    JobRecord job = new JobRecord(waiting);
    job.holder = Holder.BROKER;
    flow.close(job, JobState.CANCELLED, environment.now(), null);
    return job.status();
  }

  void opened(JobRecord job) {
    batchJobsOpen[job.home] += job.call() ? 0 : 1;
  }

  void ended(JobRecord job) {
    if (!job.call()) {
      batchJobsOpen[job.home]--;
      refill(job.home);
    }
  }

  void refill(int home) {
    while (batchJobsOpen[home] < window && backlog.size() > 0) {
      JobStatus next = backlog.take(home);
      if (next == null) {
        return;
      }
      flow.open(new JobRecord(next));
    }
  }
}
