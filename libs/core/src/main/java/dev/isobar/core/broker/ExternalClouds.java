package dev.isobar.core.broker;

import dev.isobar.core.message.FencingToken;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.runtime.Environment;

/**
 * Sends work that the federation has no room for to the cheapest external cloud, within the budget.
 */
final class ExternalClouds {
  private final BrokerState books;
  private final Federation federation;
  private final Overflow overflow;
  private final Environment environment;
  private final JobFlow flow;

  /** Time for a job to reach a site, refusals included. Only past that is a balancer holding it. */
  private final long placingTime;

  ExternalClouds(BrokerState books, Environment environment, JobFlow flow) {
    this.books = books;
    this.federation = books.federation;
    this.overflow = federation.rules().overflow();
    this.environment = environment;
    this.flow = flow;
    this.placingTime =
        Time.SECOND + 2L * (JobView.MAX_REFUSALS + 1) * federation.network().longestDelay();
  }

  void resume() {
    for (JobRecord job : books.openRecords(any -> true)) {
      if (job.holder == Holder.CLOUD) {
        awaitEnd(job);
      } else if (job.state == JobState.QUEUED) {
        queued(job);
      } else if (job.holder == Holder.BALANCER) {
        handedOut(job);
      }
    }
  }

  /** A batch job that is still in the same queue after the set time overflows. */
  void queued(JobRecord job) {
    overflowWhenDue(job, environment.now());
  }

  /** So does one that a balancer's policy holds back for as long. */
  void handedOut(JobRecord job) {
    overflowWhenDue(job, environment.now() + placingTime);
  }

  private void overflowWhenDue(JobRecord job, long earliest) {
    if (!overflow.clouds().isEmpty() && !job.call()) {
      long due = Math.max(earliest, job.job.arrival() + overflow.after());
      flow.unlessMoved(job, due, () -> take(job));
    }
  }

  /** Runs a job that has never started on an external cloud. Returns false if none may have it. */
  boolean take(JobRecord job) {
    int place = cheapest(job);
    if (place < 0) {
      return false;
    }
    Overflow.Cloud cloud = federation.cloud(place);
    if (!job.call() || job.holder == Holder.BROKER) {
      flow.stopHolders(job, FencingToken.last(job.serial()));
    }
    books.spent += cloud.cost(job.job, cloud.runTime(job.job));
    // A new attempt, because the site may start the job before it hears that it must not.
    job.stamp = job.stamp.nextAttempt();
    job.progress =
        job.progress.afterQueueing(0).afterRunning(environment.now() + cloud.delay(), 0, 0);
    job.state = JobState.RUNNING;
    job.holder = Holder.CLOUD;
    job.site = place;
    flow.changed(job, environment.now());
    awaitEnd(job);
    return true;
  }

  /**
   * Charges a job for the time that it has run, and returns the rest of its price to the budget.
   */
  void charge(JobRecord job) {
    Overflow.Cloud cloud = federation.cloud(job.site);
    long runTime = cloud.runTime(job.job);
    long ran = Math.max(0, Math.min(runTime, environment.now() - job.progress.startedAt()));
    job.progress = job.progress.afterRunning(job.progress.startedAt(), 0, cloud.cost(job.job, ran));
    books.spent -= cloud.cost(job.job, runTime - ran);
  }

  private void awaitEnd(JobRecord job) {
    long end = Time.plus(job.progress.startedAt(), federation.cloud(job.site).runTime(job.job));
    flow.unlessMoved(
        job,
        Math.max(end, environment.now()),
        () -> {
          charge(job);
          flow.end(job, JobState.COMPLETED, end, null);
        });
  }

  private int cheapest(JobRecord job) {
    JobOptions options = job.job.options();
    if (job.progress.started()
        || options.pinned()
        || options.task() != null
        || !options.requires().isEmpty()) {
      return -1;
    }
    int best = -1;
    double least = overflow.budget() - books.spent;
    for (int index = overflow.clouds().size() - 1; index >= 0; index--) {
      Overflow.Cloud cloud = overflow.clouds().get(index);
      double cost = cloud.cost(job.job, cloud.runTime(job.job));
      if (cost <= least && (!job.call() || cloud.delay() <= federation.rules().maxCallDelay())) {
        best = federation.size() + index;
        least = cost;
      }
    }
    return best;
  }
}
