package dev.isobar.scenario.trace;

import dev.isobar.core.field.JobFields;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.TimeColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Isobar's own CSV, and any other whose columns the scenario names. A bad row is an error. */
final class CsvJobs implements TraceReader, TraceRows.Parser<Entry> {
  private static final int MAX_NAMED = 20;
  private static final Pattern NO_TIME = Pattern.compile("(?i)|n/?a|na[nt]|null|none|unknown|-|-1");

  private final TraceRows rows;

  /** Whether another program wrote it, whose rows may stand for jobs that never ran. */
  private final boolean foreign;

  private final CsvColumn id;
  private final CsvColumn kind;
  private final CsvColumn arrival;
  private final TimeColumn arrivals;
  private final TimeColumn starts;
  private final TimeColumn ends;
  private final List<String> columns = new ArrayList<>();
  private final CsvColumn duration;
  private final CsvColumn start;
  private final CsvColumn end;
  private final CsvColumn cores;
  private final CsvColumn origin;
  private final CsvColumn estimate;
  private final CsvColumn patience;
  private final CsvColumn group;
  private final @Nullable CsvOptions options;

  CsvJobs(TraceRows rows) {
    this.rows = rows;
    foreign = !rows.file.columns().isEmpty();
    int timeOfDay = CsvColumn.index(rows, Field.TIME_OF_DAY);
    FileNotation notation =
        rows.notation(
            CsvColumn.index(rows, Field.ARRIVAL),
            timeOfDay,
            rows.file.unit(Field.ARRIVAL),
            Field.values().stream()
                .filter(field -> field.numeric() && !field.equals(Field.ARRIVAL))
                .map(field -> CsvColumn.index(rows, field))
                .filter(column -> column >= 0)
                .toArray(Integer[]::new));
    NumberParser numbers = new NumberParser(notation);
    id = CsvColumn.of(rows, numbers, Field.ID);
    kind = CsvColumn.of(rows, numbers, Field.KIND);
    arrival = CsvColumn.of(rows, numbers, Field.ARRIVAL);
    arrivals = arrival.times(notation, timeOfDay);
    duration = CsvColumn.of(rows, numbers, Field.DURATION);
    start = CsvColumn.of(rows, numbers, Field.START);
    end = CsvColumn.of(rows, numbers, Field.END);
    starts = start.times(notation, -1);
    ends = end.times(notation, -1);
    cores = CsvColumn.of(rows, numbers, Field.CORES);
    origin = CsvColumn.of(rows, numbers, Field.ORIGIN);
    estimate = CsvColumn.of(rows, numbers, Field.ESTIMATE);
    patience = CsvColumn.of(rows, numbers, Field.PATIENCE);
    group = CsvColumn.of(rows, numbers, Field.GROUP);
    options = CsvOptions.of(rows, numbers);
    checkHeader();
  }

  private void checkHeader() {
    Header header = rows.table.header();
    List<String> unused = new ArrayList<>(header.names());
    for (Field field : Field.values()) {
      int column = CsvColumn.index(rows, field);
      if (column >= 0 && !field.equals(Field.ARRIVAL) && !field.equals(Field.TIME_OF_DAY)) {
        double unit = rows.file.unit(field);
        columns.add(
            rows.source(field.label(), column)
                + (unit == 1
                    ? ""
                    : " times " + BigDecimal.valueOf(unit).stripTrailingZeros().toPlainString()));
      }
      if (column >= 0 && column < header.size()) {
        unused.set(column, "");
        if (header.isRepeated(column)) {
          throw rows.table
              .headerPlace()
              .error("two columns are named " + header.names().get(column));
        }
      }
    }
    unused.removeIf(String::isEmpty);
    if (!unused.isEmpty() && !foreign) {
      rows.warn("these columns are not job fields, and were ignored: " + String.join(", ", unused));
    } else if (!unused.isEmpty()) {
      rows.assume(
          "these columns were not used: "
              + String.join(", ", unused.subList(0, Math.min(MAX_NAMED, unused.size())))
              + (unused.size() > MAX_NAMED ? ", ..." : ""));
    }
    if (!duration.exists() && !end.exists() && rows.template().duration() == null) {
      throw rows.table
          .headerPlace()
          .error(
              "found no column duration; name it under columns, or set a duration for the trace");
    }
  }

  static boolean isHeader(TraceFile file, Header header) {
    boolean timed = file.find(header, Field.DURATION) >= 0 || !header.has("count", "calls");
    boolean tasks = header.has("after") || (header.has("id") && header.has("duration"));
    return (file.find(header, Field.ARRIVAL) >= 0 || (file.repeated() && tasks))
        && timed
        && (header.size() > 1 || file.columns().size() <= 1)
        && file.columns().keySet().stream().allMatch(field -> file.find(header, field) >= 0);
  }

  @Override
  public @Nullable Entry next() {
    return rows.next(this);
  }

  @Override
  public @Nullable TimeColumn arrivals() {
    return arrival.exists() ? arrivals : null;
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  @Override
  public boolean announcesWorkflows() {
    return Stream.of(JobFields.AFTER, JobFields.WORKFLOW)
        .anyMatch(option -> CsvColumn.index(rows, Field.of(option.field())) >= 0);
  }

  @Override
  public boolean forgives() {
    return false;
  }

  @Override
  public @Nullable Entry parse(Row row) {
    rows.requireFits(row);
    long time = arrival.exists() ? arrivals.read(row) : 0;
    if (time < 0) {
      InvalidField.require(foreign, Field.ARRIVAL.label(), "must not be negative");
      rows.skip("arrived before the trace began");
      return null;
    }
    if (start.exists() && !hasTime(start, row)) {
      rows.skip("never started");
      return null;
    }
    long started = start.exists() ? starts.readAfter(row, time) : time;
    if (LoggedJobs.neverStarted(time, started)) {
      rows.skip("never started");
      return null;
    }
    Job.Builder job = rows.draft();
    boolean stated = duration.isFilled(row);
    if (stated || (end.exists() && hasTime(end, row))) {
      double seconds =
          stated ? duration.seconds(row) : Time.toSeconds(ends.readAfter(row, started) - started);
      if (foreign && seconds < 0) {
        rows.skip("no run time");
        return null;
      }
      job.duration(seconds);
    } else if (foreign && rows.template().duration() == null) {
      rows.skip("no run time");
      return null;
    }
    if (cores.isFilled(row)) {
      double count = cores.number(row);
      if (foreign && count <= 0) {
        rows.skip("no processors");
        return null;
      }
      job.cores(count);
    }
    readRest(row, job);
    String name = id.isFilled(row) ? id.text(row) : id.exists() ? "line-" + row.line() : null;
    return Entry.of(row.line(), time, name, origin.isFilled(row) ? origin.text(row) : null, job)
        .withRecordedWait(start.exists() ? started - time : Time.UNSET);
  }

  private void readRest(Row row, Job.Builder job) {
    if (kind.isFilled(row)) {
      job.kind(kindOf(kind.text(row)));
    }
    if (estimate.isFilled(row)) {
      double seconds = estimate.seconds(row);
      if (seconds > 0 || !foreign) {
        job.estimate(seconds);
      }
    }
    if (patience.isFilled(row)) {
      job.patience(patience.seconds(row));
    }
    if (group.isFilled(row)) {
      job.group(group.text(row));
    }
    if (options != null) {
      job.options(options.read(row));
    }
  }

  private static JobKind kindOf(String label) {
    return switch (label) {
      case "batch" -> JobKind.BATCH;
      case "voip" -> JobKind.VOIP;
      default -> Labels.parse(JobKind.class, Field.KIND.label(), label);
    };
  }

  /** Logs with dates also write 0 for a time that never came. */
  private boolean hasTime(CsvColumn column, Row row) {
    if (row.initial(column.index()) >= '1' && row.initial(column.index()) <= '9') {
      return true;
    }
    String text = column.text(row);
    return !NO_TIME.matcher(text).matches() && !(arrivals.notation().dated() && text.equals("0"));
  }
}
