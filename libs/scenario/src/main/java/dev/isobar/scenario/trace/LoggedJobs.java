package dev.isobar.scenario.trace;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import org.jspecify.annotations.Nullable;

/** The rule that all schedulers' logs share: which rows are jobs, and how many cores they hold. */
final class LoggedJobs {
  private final TraceRows rows;
  private long regranted;

  LoggedJobs(TraceRows rows) {
    this.rows = rows;
  }

  /** The job of a row, or null after counting it as skipped. What is not above 0 is unknown. */
  Job.@Nullable Builder draft(double runTime, double requested, double allocated, double limit) {
    if (runTime <= 0) {
      rows.skip("no run time");
      return null;
    }
    Job.Builder job = rows.draft().duration(runTime);
    if (requested > 0 || allocated > 0) {
      job.cores(requested > 0 ? requested : allocated);
    } else if (rows.template().cores() == null) {
      rows.skip("no processors");
      return null;
    }
    if (requested > 0 && allocated > 0 && requested != allocated) {
      regranted++;
    }
    return limit > 0 ? job.estimate(Math.min(limit, Time.toSeconds(Time.LIMIT))) : job;
  }

  @Nullable Entry next(TraceRows.Parser<Entry> parser) {
    Entry entry = rows.next(parser);
    if (entry == null && regranted > 0) {
      rows.assume(
          "jobs hold the cores that they requested; the log gave another number to " + regranted);
    }
    return entry;
  }
}
