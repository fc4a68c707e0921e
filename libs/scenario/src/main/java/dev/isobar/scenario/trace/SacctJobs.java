package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Separator;
import dev.isobar.scenario.yaml.Place;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the jobs of sacct's output, with its columns in any order. */
final class SacctJobs implements TraceReader, TraceRows.Parser<Entry> {
  private static final Pattern TRES_CPUS = Pattern.compile("(?:^|,)cpu=(\\d+)");
  private static final Pattern ABBREVIATED = Pattern.compile("(\\d+(?:\\.\\d+)?)K");
  private static final Pattern MINUTES = Pattern.compile("(\\d\\d):(\\d\\d(?:\\.\\d+)?)");
  private static final Set<String> UNSET =
      Set.of("unknown", "none", "unlimited", "partition_limit", "invalid");

  private static final String[] FREE_TEXTS = {
    "JobName", "Constraints", "Comment", "WorkDir", "SubmitLine"
  };

  private final TraceRows rows;
  private final LoggedJobs jobs;
  private final int id;
  private final int submit;
  private final int start;
  private final int end;
  private final int elapsed;
  private final int requested;
  private final int allocated;
  private final int limit;
  private final int partition;
  private final int freeText;
  private final int lastFreeText;
  private final Set<@Nullable String> partitionsSeen = new HashSet<>();
  private long running;

  SacctJobs(TraceRows rows) {
    this.rows = rows;
    this.jobs = new LoggedJobs(rows);
    Header header = rows.table.header();
    id = header.find("JobID", "JobIDRaw");
    submit = header.find("Submit");
    start = header.find("Start");
    end = header.find("End");
    elapsed = header.find("ElapsedRaw", "Elapsed");
    requested = header.find("ReqCPUS", "ReqTRES");
    allocated = header.find("AllocCPUS", "NCPUS", "AllocTRES");
    limit = header.find("TimelimitRaw", "Timelimit");
    partition = header.find("Partition");
    freeText = header.find(FREE_TEXTS);
    lastFreeText = Arrays.stream(FREE_TEXTS).mapToInt(header::find).max().orElseThrow();
    if (rows.file.header().isEmpty() && !rows.table.sample().isEmpty()) {
      rows.assume(
          String.format(
              Locale.ROOT,
              "it has no header; its sums show that JobID, Submit, Elapsed and the CPUs are columns %d, %d, %d and %d",
              id + 1,
              submit + 1,
              elapsed + 1,
              allocated + 1));
    }
    Place place = rows.table.headerPlace();
    if (rows.table.separator() == Separator.BLANKS) {
      throw place.error("sacct's padded output cuts and drops cells; run it with --parsable2");
    }
    if (submit < 0 || (elapsed < 0 && (start < 0 || end < 0))) {
      throw place.error("sacct output needs the fields Submit and Elapsed (or Start and End)");
    }
    if (requested < 0 && allocated < 0 && rows.template().cores() == null) {
      throw place.error(
          "found no ReqCPUS, AllocCPUS or NCPUS; add one, or set cores for the trace");
    }
  }

  @Override
  public @Nullable Entry next() {
    Entry entry = jobs.next(this);
    if (entry == null && running > 0) {
      rows.assume("jobs that had not ended run for their time so far: " + running);
    }
    return entry;
  }

  @Override
  public @Nullable Entry parse(Row row) {

    try {
      return read(row);
    } catch (InvalidField e) {
      if (strayBars(row) == 0) {
        throw e;
      }
      // sacct does not escape a | in a job's name.
      row.join(freeText, strayBars(row));
      return read(row);
    }
  }

  private int strayBars(Row row) {
    return freeText < 0 ? 0 : Math.max(0, row.width() - rows.table.header().width());
  }

  private @Nullable Entry read(Row row) {
    String number = row.text(id);
    InvalidField.require(
        !number.isEmpty() && Character.isDigit(number.charAt(0)),
        "JobID",
        "must be a job's number");
    if (number.contains(".")) {
      rows.skip("job step");
      return null;
    }
    long time = rows.timestamps.read(row, submit, "Submit", 1);
    Job.Builder job =
        jobs.draft(
            runTime(row),
            cpus(row, requested, "ReqCPUS"),
            cpus(row, allocated, "AllocCPUS"),
            seconds(row, limit, "Timelimit", 60));
    if (job == null) {
      return null;
    }
    running += end >= 0 && isUnset(row, end) ? 1 : 0;
    return Entry.of(row.line(), time, number, home(row), job);
  }

  private @Nullable String home(Row row) {
    int strayBars = partition > freeText ? strayBars(row) : 0;
    if (strayBars == 0) {
      String home = partitionAt(row, partition);
      partitionsSeen.add(home);
      return home;
    }
    // Any text passes for a partition, so a shift does not show as it does in a number. Between
    // two free texts, only the other rows can tell in which of them the bars are.
    String inPlace = partitionAt(row, partition);
    String shifted = partitionAt(row, partition + strayBars);
    return partition > lastFreeText
            || (!partitionsSeen.contains(inPlace) && partitionsSeen.contains(shifted))
        ? shifted
        : inPlace;
  }

  /** A job may ask for several partitions, and one that never started lists them all. */
  private static @Nullable String partitionAt(Row row, int column) {
    return row.isEmpty(column) ? null : row.text(column).split(",", -1)[0];
  }

  private double runTime(Row row) {
    if (elapsed >= 0) {
      InvalidField.require(!row.isEmpty(elapsed), "Elapsed", "is empty");
      return seconds(row, elapsed, "Elapsed", 1);
    }
    return isUnset(row, start) || isUnset(row, end)
        ? 0
        : Time.toSeconds(
            rows.timestamps.read(row, end, "End", 1)
                - rows.timestamps.read(row, start, "Start", 1));
  }

  private double seconds(Row row, int column, String field, double unit) {
    if (isUnset(row, column)) {
      return 0;
    }
    Matcher minutes = MINUTES.matcher(row.text(column));
    return minutes.matches()
        ? 60 * Double.parseDouble(minutes.group(1)) + Double.parseDouble(minutes.group(2))
        : rows.numbers.seconds(row, column, field, unit);
  }

  private double cpus(Row row, int column, String field) {
    double plain = row.isEmpty(column) ? 0 : rows.numbers.orNaN(row, column);
    if (!Double.isNaN(plain)) {
      return plain;
    }
    Matcher tres = TRES_CPUS.matcher(row.text(column));
    if (tres.find()) {
      return Double.parseDouble(tres.group(1));
    }
    Matcher abbreviated = ABBREVIATED.matcher(row.text(column));
    return abbreviated.matches()
        ? Math.rint(1024 * Double.parseDouble(abbreviated.group(1)))
        : rows.numbers.number(row, column, field);
  }

  private static boolean isUnset(Row row, int column) {
    return row.isEmpty(column)
        || (row.startsWithLetter(column)
            && UNSET.contains(row.text(column).toLowerCase(Locale.ROOT)));
  }
}
