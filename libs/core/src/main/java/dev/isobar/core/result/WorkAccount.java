package dev.isobar.core.result;

import dev.isobar.core.load.Occupancy;
import dev.isobar.core.load.OfferedWork;
import dev.isobar.core.message.Precedence;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result.Amount;
import org.jspecify.annotations.Nullable;

/** What work was offered, and what became of it. */
final class WorkAccount {
  private final Federation federation;
  private final Sums sums;

  WorkAccount(Federation federation, Sums sums) {
    this.federation = federation;
    this.sums = sums;
  }

  /** Takes every job that ends, measured or not. */
  void addUsefulWork(Outcome outcome) {
    if (outcome.state() != JobState.COMPLETED
        || !outcome.progress().started()
        || outcome.site() >= federation.size()) {
      return;
    }
    Job job = outcome.job();
    Site site = federation.site(outcome.site());
    double cores = Cores.toCores(site.footprint(job.kind(), job.cores()));
    double pace = job.kind() == JobKind.VOIP ? site.effectiveSpeed() : 1;
    sums.add(Sum.USEFUL_WORK, Time.toSeconds(outcome.progress().done()) * pace * cores);
    sums.add(
        Sum.USEFUL_WORK_ROUNDING, Time.toSeconds(1L + outcome.progress().migrations()) * cores);
  }

  /** Takes a measured job. */
  void add(Outcome outcome) {
    Job job = outcome.job();
    double work = job.coreSeconds();
    if (outcome.state() != JobState.REJECTED) {
      addOffered(job, work);
    }
    if (outcome.state() != JobState.COMPLETED) {
      sums.add(Sum.LOST_WORK, work);
      addBatch(job, Sum.BATCH_UNSERVED_JOBS, 1);
      addBatch(job, Sum.BATCH_UNSERVED_WORK, work);
    } else if (outcome.endedAt() <= federation.rules().measure().to()) {
      sums.add(Sum.DONE_WORK, work);
      addBatch(job, Sum.BATCH_DONE_JOBS, 1);
      addBatch(job, Sum.BATCH_DONE_WORK, work);
    } else {
      addLeft(outcome, work);
    }
  }

  /** Of a ledger that did not count the other resources, only the cores. */
  OfferedWork offered() {
    if (!sums.known(Sum.CALL_SECONDS)) {
      return new OfferedWork(sums.get(Sum.WORK), Occupancy.NONE, Occupancy.NONE);
    }
    return new OfferedWork(
        sums.get(Sum.WORK),
        new Occupancy(
            sums.get(Sum.CALL_SECONDS),
            sums.get(Sum.CALL_WORK),
            sums.get(Sum.CALL_MEMORY),
            sums.get(Sum.CALL_BANDWIDTH),
            0),
        new Occupancy(
            0,
            0,
            sums.get(Sum.BATCH_MEMORY),
            sums.get(Sum.BATCH_BANDWIDTH),
            sums.get(Sum.BATCH_GPUS)));
  }

  /** {@code metered} is all that the sites have run, in seconds of a speed-1 core. */
  Result.@Nullable Work result(Result.Jobs jobs, Results.Unfinished unfinished, double metered) {
    Double open = unfinished.coreSeconds();
    if (open == null || !sums.known(Sum.DONE_WORK)) {
      return null;
    }
    long endedLate = (long) sums.get(Sum.LEFT_JOBS);
    Amount done = new Amount(jobs.completed() - endedLate, sums.get(Sum.DONE_WORK));
    Amount lost =
        new Amount(
            jobs.submitted() - jobs.completed() - jobs.unfinished(), sums.get(Sum.LOST_WORK));
    Amount left = new Amount(endedLate + jobs.unfinished(), sums.get(Sum.LEFT_WORK) + open);
    Amount overdue =
        new Amount(
            (long) sums.get(Sum.OVERDUE_JOBS) + jobs.unfinished(),
            sums.get(Sum.OVERDUE_WORK) + open);
    return new Result.Work(
        new Amount(jobs.submitted(), done.coreSeconds() + lost.coreSeconds() + left.coreSeconds()),
        done,
        lost,
        left,
        overdue,
        unfinished.metersSettled() ? wasted(metered) : null,
        served((double) done.jobs(), (double) (lost.jobs() + overdue.jobs())),
        served(done.coreSeconds(), lost.coreSeconds() + overdue.coreSeconds()));
  }

  @Nullable Double batchJobsServed(Results.Unfinished unfinished) {
    return batchServed(Sum.BATCH_DONE_JOBS, Sum.BATCH_UNSERVED_JOBS, (double) unfinished.jobs());
  }

  @Nullable Double batchWorkServed(Results.Unfinished unfinished) {
    return batchServed(Sum.BATCH_DONE_WORK, Sum.BATCH_UNSERVED_WORK, unfinished.coreSeconds());
  }

  private void addOffered(Job job, double work) {
    double seconds = Time.toSeconds(job.duration());
    boolean call = job.kind() == JobKind.VOIP;
    sums.add(Sum.WORK, work);
    if (call) {
      sums.add(Sum.CALL_SECONDS, seconds);
      sums.add(Sum.CALL_WORK, work);
    }
    sums.add(call ? Sum.CALL_MEMORY : Sum.BATCH_MEMORY, job.options().memory() * seconds);
    sums.add(call ? Sum.CALL_BANDWIDTH : Sum.BATCH_BANDWIDTH, job.options().bandwidth() * seconds);
    sums.add(Sum.BATCH_GPUS, job.options().gpus() * seconds);
  }

  private void addLeft(Outcome late, double work) {
    Job job = late.job();
    long spanEnd = federation.rules().measure().to();
    double left = shareAfter(spanEnd, late.progress().startedAt(), late.endedAt());
    // Running slower than at home delays a job as waiting does.
    int site = late.site() < 0 ? late.home() : late.site();
    long runTime = Math.min(runTime(job, site), runTime(job, late.home()));
    long earliestStart = earliestStart(late);
    long endWithNoWait = Time.plus(earliestStart, runTime);
    sums.add(Sum.DONE_WORK, work * (1 - left));
    sums.add(Sum.LEFT_JOBS, 1);
    sums.add(Sum.LEFT_WORK, work * left);
    sums.add(Sum.OVERDUE_JOBS, endWithNoWait <= spanEnd);
    double overdue = work * Math.max(0, left - shareAfter(spanEnd, earliestStart, endWithNoWait));
    sums.add(Sum.OVERDUE_WORK, overdue);
    addBatch(job, Sum.BATCH_DONE_WORK, work * (1 - left));
    addBatch(job, Sum.BATCH_UNSERVED_JOBS, endWithNoWait <= spanEnd ? 1 : 0);
    addBatch(job, Sum.BATCH_UNSERVED_WORK, overdue);
  }

  /** Even if no job had queued, one of a workflow would have waited for the chain before it. */
  private static long earliestStart(Outcome outcome) {
    Precedence place = outcome.progress().precedence();
    long arrival = outcome.job().arrival();
    return place == null
        ? arrival
        : Math.max(arrival, Time.plus(place.since(), place.pathBefore()));
  }

  private void addBatch(Job job, Sum sum, double amount) {
    sums.add(sum, job.kind() == JobKind.VOIP ? 0 : amount);
  }

  private @Nullable Double batchServed(Sum done, Sum unserved, @Nullable Double open) {
    return open == null || !sums.known(done)
        ? null
        : served(sums.get(done), sums.get(unserved) + open);
  }

  private long runTime(Job job, int place) {
    if (place >= federation.size()) {
      return federation.cloud(place).runTime(job);
    }
    return job.kind() == JobKind.VOIP
        ? job.duration()
        : Math.round(job.duration() / federation.site(place).effectiveSpeed());
  }

  private double wasted(double metered) {
    double wasted = metered - sums.get(Sum.USEFUL_WORK);
    return wasted > sums.get(Sum.USEFUL_WORK_ROUNDING) + 1e-9 * metered ? wasted : 0;
  }

  /** The share of the time from start to end that lies after a moment. */
  private static double shareAfter(long moment, long start, long end) {
    return end <= moment
        ? 0
        : start >= moment ? 1 : (double) (end - moment) / (double) (end - start);
  }

  private static double served(double done, double notDone) {
    return notDone == 0 ? 1 : done / (done + notDone);
  }
}
