package dev.isobar.scenario.trace;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.NotationScan;
import org.jspecify.annotations.Nullable;

/** The rule that all schedulers' logs share: which rows are jobs, and how many cores they hold. */
final class LoggedJobs {
  private LoggedJobs() {}

  /** The job of a row, or null after counting it as skipped. What is not above 0 is unknown. */
  static Job.@Nullable Builder draft(TraceRows rows, double runTime, double cores, double limit) {
    if (runTime <= 0) {
      rows.skip("no run time");
      return null;
    }
    Job.Builder job = rows.draft().duration(runTime);
    if (cores > 0) {
      job.cores(cores);
    } else if (rows.template().cores() == null) {
      rows.skip("no processors");
      return null;
    }

    return limit > 0 ? job.estimate(Math.min(limit, Time.toSeconds(Time.LIMIT))) : job;
  }

  /** Schedulers keep 0 for no start, which prints as the first day of 1970 in the local zone. */
  static boolean neverStarted(long arrival, long start) {
    return start < Time.DAY && arrival >= NotationScan.UNIX_SECONDS * Time.SECOND;
  }
}
