package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.NotationScan;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Separator;
import dev.isobar.scenario.table.TimeColumn;
import dev.isobar.scenario.yaml.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the jobs of sacct's output, with its columns in any order. */
final class SacctJobs implements TraceReader, TraceRows.Parser<Entry> {
  private static final Pattern MINUTES = Pattern.compile("(\\d\\d):(\\d\\d(?:\\.\\d+)?)");
  private static final Set<String> UNSET =
      Set.of("unknown", "none", "unlimited", "partition_limit", "invalid");

  private final TraceRows rows;
  private final boolean decimalIds;
  private final int id;
  private final int start;
  private final int end;
  private final int elapsed;
  private final int limit;
  private final int partition;
  private final NumberParser numbers;
  private final TimeColumn arrivals;
  private final TimeColumn starts;
  private final TimeColumn ends;
  private final SacctResources resources;
  private final SacctFreeText freeText;
  private String lastJob = "";
  private long running;

  /** With {@code decimalIds}, the first row with an id such as 1001.0 is a job and not its step. */
  SacctJobs(TraceRows rows, boolean decimalIds) {
    this.rows = rows;
    this.decimalIds = decimalIds;
    Header header = rows.table.header();
    int submit = header.find("Submit");
    id = header.find("JobID", "JobIDRaw");
    start = header.find("Start");
    end = header.find("End");
    elapsed = header.find("ElapsedRaw", "Elapsed");
    limit = header.find("TimelimitRaw", "Timelimit");
    partition = header.find("Partition");
    checkHeader(submit);
    NavigableMap<Integer, Predicate<String>> shapes = SacctResources.shapes(header);
    shapes.put(id, cell -> cell.matches("\\d+([_+]\\S+)?(\\.\\w+)?"));
    shapes.put(submit, TimeColumn::isTime);
    shapes.put(start, cell -> isUnset(cell) || TimeColumn.isTime(cell));
    shapes.put(end, cell -> isUnset(cell) || TimeColumn.isTime(cell));
    shapes.put(elapsed, cell -> cell.matches("[\\d:.-]+|INVALID"));
    shapes.put(limit, cell -> isUnset(cell) || cell.matches("[\\d:.-]+"));
    shapes.remove(-1);
    freeText = new SacctFreeText(rows.table, shapes, partition);
    FileNotation notation =
        rows.notation(
            new NotationScan.Columns(
                submit,
                -1,
                1,
                List.of(start, end, elapsed, limit, header.find("AllocCPUS", "NCPUS", "ReqCPUS"))),
            freeText::mend);
    numbers = new NumberParser(notation);
    arrivals = new TimeColumn(notation, submit, "Submit");
    starts = new TimeColumn(notation, start, "Start");
    ends = new TimeColumn(notation, end, "End");
    resources = new SacctResources(rows, numbers);
  }

  private void checkHeader(int submit) {
    Place place = rows.table.headerPlace();
    if (rows.table.separator() == Separator.BLANKS) {
      throw place.error(
          "sacct's padded output has a fixed width, and cuts and drops cells; run it with --parsable2");
    }
    List<String> missing = new ArrayList<>();
    if (id < 0) {
      missing.add("JobID");
    }
    if (submit < 0) {
      missing.add("Submit");
    }
    if (elapsed < 0 && (start < 0 || end < 0)) {
      missing.add("Elapsed (or Start and End)");
    }
    if (!missing.isEmpty()) {
      throw place.error(
          "this is sacct output that lacks "
              + String.join(" and ", missing)
              + "; add to sacct's --format, or name the columns with columns");
    }
    String name = rows.table.header().label(submit);
    if (!name.matches("#?[\\w ]+")) {
      throw place.error(
          "'"
              + name
              + "' shows a delimiter of several characters; run sacct with --parsable2 and no --delimiter");
    }
    if (rows.file.header().isEmpty() && !rows.table.sample().isEmpty()) {
      rows.assume(
          String.format(
              Locale.ROOT,
              "it has no header; its sums show that JobID, Submit, Elapsed and the CPUs are columns %d, %d, %d and %d",
              id + 1,
              submit + 1,
              elapsed + 1,
              rows.table.header().find("NCPUS") + 1));
    }
  }

  @Override
  public TimeColumn arrivals() {
    return arrivals;
  }

  @Override
  public List<String> columns() {
    List<String> columns =
        new ArrayList<>(
            List.of(elapsed < 0 ? "duration from Start to End" : rows.source("duration", elapsed)));
    columns.addAll(resources.columns());
    if (limit >= 0) {
      columns.add(rows.source("estimate", limit));
    }
    return columns;
  }

  @Override
  public @Nullable Entry next() {
    Entry entry = rows.next(this);
    if (entry == null && running > 0) {
      rows.assume("jobs that had not ended run for their time so far: " + running);
    }
    return entry;
  }

  @Override
  public @Nullable Entry parse(Row row) {
    if (!freeText.mend(row, rows.cursor)) {
      rows.skip("further line of a job's text");
      return null;
    }
    if (freeText.exists()) {
      rows.requireFits(row);
    }
    String number = jobNumber(row);
    if (number == null) {
      rows.skip("job step");
      return null;
    }
    long time = arrivals.read(row);
    boolean hasStart = !isUnset(row, start);
    if (start >= 0
        && !hasStart
        && (row.text(start).equalsIgnoreCase("None") || seconds(row, elapsed, "Elapsed", 1) == 0)) {
      rows.skip("never started");
      return null;
    }
    long started = hasStart ? starts.readAfter(row, time) : time;
    if (LoggedJobs.neverStarted(time, started)) {
      rows.skip("never started");
      return null;
    }
    double cpus = resources.cpus(row);
    Job.Builder job =
        LoggedJobs.draft(rows, runTime(row, started), cpus, seconds(row, limit, "Timelimit", 60));
    if (job == null) {
      return null;
    }
    job.options(resources.options(row, cpus));
    running += end >= 0 && isUnset(row, end) ? 1 : 0;
    return Entry.of(row.line(), time, number, home(row), job)
        .withRecordedWait(hasStart ? started - time : Time.UNSET);
  }

  /** Null for a step. */
  private @Nullable String jobNumber(Row row) {
    InvalidField.require(Character.isDigit(row.initial(id)), "JobID", "must be a job's number");
    String number = row.text(id);
    boolean decimal = decimalIds && (number.endsWith(".0") || number.endsWith(",0"));
    if (decimal) {
      number = number.substring(0, number.length() - 2);
    }
    // A spreadsheet also writes the step 1001.0 as 1001. Steps have no limit and no partition.
    boolean likeStep =
        decimal || (limit >= 0 && row.isEmpty(limit)) || (partition >= 0 && row.isEmpty(partition));
    if (number.indexOf('.') >= 0
        || (number.indexOf(',') >= 0 && !number.contains("["))
        || (likeStep && number.equals(lastJob))) {
      return null;
    }
    lastJob = number;
    return number;
  }

  /** A job may ask for several partitions, and one that never started lists them all. */
  private @Nullable String home(Row row) {
    if (row.isEmpty(partition)) {
      return null;
    }
    String all = row.text(partition);
    freeText.addPartition(all);
    int comma = all.indexOf(',');
    return comma < 0 ? all : all.substring(0, comma);
  }

  private double runTime(Row row, long started) {
    if (elapsed >= 0) {
      InvalidField.require(!row.isEmpty(elapsed), "Elapsed", "is empty");
      return seconds(row, elapsed, "Elapsed", 1);
    }
    return isUnset(row, end) ? 0 : Time.toSeconds(ends.readAfter(row, started) - started);
  }

  private double seconds(Row row, int column, String field, double unit) {
    if (isUnset(row, column)) {
      return 0;
    }
    String text = row.text(column);
    Matcher minutes = text.indexOf(':') == text.lastIndexOf(':') ? MINUTES.matcher(text) : null;
    return minutes != null && minutes.matches()
        ? 60 * Double.parseDouble(minutes.group(1)) + Double.parseDouble(minutes.group(2))
        : numbers.seconds(row, column, field, unit);
  }

  private static boolean isUnset(Row row, int column) {
    return row.isEmpty(column) || (row.startsWithLetter(column) && isUnset(row.text(column)));
  }

  private static boolean isUnset(String cell) {
    return cell.isEmpty() || UNSET.contains(cell.toLowerCase(Locale.ROOT));
  }
}
