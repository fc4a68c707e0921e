package dev.isobar.core.broker;

import dev.isobar.core.model.Job;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Limits how many batch jobs of one home are open. The rest wait in the backlog; calls never do.
 * Open jobs that no site in service can run take no room from those that one can.
 */
final class BatchWindow {
  private final Backlog backlog;

  /** Jobs of workflows that lack only room. They stay open, as their dependants need them. */
  private final Backlog ready = new MemoryBacklog();

  private boolean readyGoesFirst;
  private final int size;
  private final int[] openByHome;
  private final int[] strandedByHome;
  private final BiPredicate<Job, Integer> runnable;

  /** {@code runnable} says whether a site in service can run a job of this home. */
  BatchWindow(int sites, int size, Backlog backlog, BiPredicate<Job, Integer> runnable) {
    this.runnable = runnable;
    this.strandedByHome = new int[sites];
    this.backlog = backlog;
    this.size = size;
    this.openByHome = new int[sites];
  }

  boolean hasRoomFor(JobRecord job) {
    return job.isCall()
        || openByHome[job.home()] < size
        || (hasRoomForRunnable(job.home()) && runnable.test(job.job(), job.home()));
  }

  void opened(JobRecord job) {
    openByHome[job.home()] += job.isCall() ? 0 : 1;
  }

  void ended(JobRecord job) {
    openByHome[job.home()] -= job.isCall() ? 0 : 1;
  }

  /** An open job begins or ceases to wait for a site that can run it. */
  void stranded(JobRecord job, boolean waits) {
    strandedByHome[job.home()] += job.isCall() ? 0 : waits ? 1 : -1;
  }

  void sitesChanged() {
    backlog.forgetTests();
    ready.forgetTests();
  }

  void addReady(JobRecord job) {
    ready.add(job.status());
  }

  void removeReady(JobRecord job) {
    ready.remove(job.serial());
  }

  /** Takes this home's next job that may be opened, from the backlog and from workflows in turn. */
  @Nullable JobStatus takeNext(int home) {
    if (backlog.size() + ready.size() == 0 || !hasRoomForRunnable(home)) {
      return null;
    }
    JobStatus next = takeNext(readyGoesFirst ? ready : backlog, home);
    next = next != null ? next : takeNext(readyGoesFirst ? backlog : ready, home);
    if (next != null) {
      readyGoesFirst = next.holder() != Holder.WORKFLOW;
    }
    return next;
  }

  private @Nullable JobStatus takeNext(Backlog line, int home) {
    return openByHome[home] < size
        ? line.take(home)
        : line.takeFirst(home, job -> runnable.test(job.job(), home));
  }

  private boolean hasRoomForRunnable(int home) {
    return openByHome[home] - strandedByHome[home] < size;
  }
}
