package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.Cursor;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Separator;
import dev.isobar.scenario.table.Table;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Standard Workload Format. Its header's counts are often wrong, and are not used. */
final class SwfFormat implements TraceFormat {
  private static final int NUMBER = 0;
  private static final int SUBMIT = 1;
  private static final int RUN_TIME = 3;
  private static final int ALLOCATED = 4;
  private static final int REQUESTED = 7;
  private static final int REQUESTED_TIME = 8;
  private static final int STATUS = 10;
  private static final int PARTITION = 15;
  private static final int FIELDS = 18;

  @Override
  public String name() {
    return "swf";
  }

  @Override
  public String description() {
    return "the 18 numbers a line of the Standard Workload Format";
  }

  @Override
  public boolean isData(List<String> cells) {
    return cells.size() >= FIELDS
        && cells.subList(0, STATUS).stream().allMatch(NumberParser::isNumber);
  }

  @Override
  public Function<TraceRows, TraceReader> readers(Supplier<TraceRows> scan) {
    return Jobs::new;
  }

  @Override
  public OriginKind origins() {
    return OriginKind.PARTITION_NUMBER;
  }

  /** A partition's name is used only if it is a single word. */
  @Override
  public Preamble preamble(Path file) {
    Pattern start = Pattern.compile("; ?UnixStartTime: (\\d{1,10})");
    Pattern partition =
        Pattern.compile("; ?Partition: (\\d+) ([A-Za-z][\\w.-]{0,99}|\\d+[A-Za-z.][\\w.-]{0,99})");
    long epoch = Time.UNSET;
    Map<String, String> partitions = new HashMap<>();
    Set<String> taken = new HashSet<>();
    try (Cursor cursor = Table.whole(file, Separator.BLANKS).open()) {
      for (Row row = cursor.next(); row != null && row.isComment(); row = cursor.next()) {
        String line = String.join(" ", row.cells());
        Matcher started = start.matcher(line);
        Matcher named = partition.matcher(line);
        if (started.matches()) {
          epoch = Long.parseLong(started.group(1)) * Time.SECOND;
        } else if (named.matches() && taken.add(named.group(2).toLowerCase(Locale.ROOT))) {
          partitions.put(named.group(1), named.group(2));
        }
      }
    }
    return new Preamble(epoch, partitions);
  }

  private static final class Jobs implements TraceReader, TraceRows.Parser<Entry> {
    private final TraceRows rows;
    private final LoggedJobs jobs;

    Jobs(TraceRows rows) {
      this.rows = rows;
      this.jobs = new LoggedJobs(rows);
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
      long time = rows.timestamps.read(row, SUBMIT, "submit time", 1);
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
}
