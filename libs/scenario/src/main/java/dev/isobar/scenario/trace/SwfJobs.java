package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Standard Workload Format. Its header's counts are often wrong, and are not used. */
final class SwfJobs implements TraceReader, TraceRows.Parser<Entry> {
  private static final int NUMBER = 0;
  private static final int SUBMIT = 1;
  private static final int RUN_TIME = 3;
  private static final int ALLOCATED = 4;
  private static final int REQUESTED = 7;
  private static final int REQUESTED_TIME = 8;
  private static final int STATUS = 10;
  private static final int PARTITION = 15;
  private static final int FIELDS = 18;

  private final TraceRows rows;
  private final LoggedJobs jobs;

  SwfJobs(TraceRows rows) {
    this.rows = rows;
    this.jobs = new LoggedJobs(rows);
  }

  static boolean isData(List<String> cells) {
    return cells.size() >= FIELDS
        && cells.subList(0, STATUS).stream().allMatch(NumberParser::isNumber);
  }

  @Override
  public @Nullable Entry next() {
    return jobs.next(this);
  }

  @Override
  public @Nullable Entry parse(Row row) {
    InvalidField.require(row.width() > REQUESTED_TIME, "the row", "has too few of the 18 fields");
    NumberParser numbers = rows.numbers;
    // Besides its own row, a job that was swapped out has one for each part, with these statuses.
    double status = numbers.orNaN(row, STATUS);
    if (status >= 2 && status <= 4) {
      rows.skip("part of a pre-empted job");
      return null;
    }
    if (numbers.number(row, SUBMIT, "submit time") < 0) {
      rows.skip("no submit time");
      return null;
    }
    long time = rows.moments.read(row, SUBMIT, "submit time", 1);
    Job.Builder job =
        jobs.draft(
            numbers.number(row, RUN_TIME, "run time"),
            numbers.number(row, REQUESTED, "requested processors"),
            numbers.number(row, ALLOCATED, "allocated processors"),
            numbers.number(row, REQUESTED_TIME, "requested time"));
    String partition = numbers.orNaN(row, PARTITION) >= 0 ? row.text(PARTITION) : null;
    return job == null ? null : Entry.of(row.line(), time, row.text(NUMBER), partition, job);
  }
}
