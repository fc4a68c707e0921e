package dev.isobar.scenario.trace;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Isobar's own CSV, and any other whose columns the scenario names. A bad row is an error. */
final class CsvJobs implements TraceReader, TraceRows.Parser<Entry> {
  private final TraceRows rows;

  /** Whether another program wrote it, whose rows may stand for jobs that never ran. */
  private final boolean foreign;

  private final CsvColumn id;
  private final CsvColumn kind;
  private final CsvColumn arrival;
  private final CsvColumn timeOfDay;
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
    id = CsvColumn.of(rows, Field.ID);
    kind = CsvColumn.of(rows, Field.KIND);
    arrival = CsvColumn.of(rows, Field.ARRIVAL);
    timeOfDay = CsvColumn.of(rows, Field.TIME_OF_DAY);
    duration = CsvColumn.of(rows, Field.DURATION);
    start = CsvColumn.of(rows, Field.START);
    end = CsvColumn.of(rows, Field.END);
    cores = CsvColumn.of(rows, Field.CORES);
    origin = CsvColumn.of(rows, Field.ORIGIN);
    estimate = CsvColumn.of(rows, Field.ESTIMATE);
    patience = CsvColumn.of(rows, Field.PATIENCE);
    group = CsvColumn.of(rows, Field.GROUP);
    options = CsvOptions.of(rows);
    checkHeader();
  }

  private void checkHeader() {
    Header header = rows.table.header();
    List<String> unused = new ArrayList<>(header.names());
    for (Field field : Field.values()) {
      int column = CsvColumn.of(rows, field).index();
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
    return file.find(header, Field.ARRIVAL) >= 0
        && timed
        && (header.size() > 1 || file.columns().size() <= 1)
        && file.columns().keySet().stream().allMatch(field -> file.find(header, field) >= 0);
  }

  @Override
  public @Nullable Entry next() {
    return rows.next(this);
  }

  @Override
  public boolean forgives() {
    return false;
  }

  @Override
  public @Nullable Entry parse(Row row) {
    rows.requireFits(row);
    long time =
        timeOfDay.exists()
            ? rows.timestamps.readSplit(
                row, arrival.index(), timeOfDay.index(), Field.ARRIVAL.label())
            : arrival.moment(row);
    Job.Builder job = rows.draft();
    boolean stated = duration.isFilled(row);
    if (stated || end.isFilled(row)) {
      double seconds = stated ? duration.seconds(row) : elapsed(row, time);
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
    return Entry.of(row.line(), time, name, origin.isFilled(row) ? origin.text(row) : null, job);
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

  private double elapsed(Row row, long arrived) {
    long started = start.isFilled(row) ? start.moment(row) : arrived;
    return Time.toSeconds(end.moment(row) - started);
  }
}
