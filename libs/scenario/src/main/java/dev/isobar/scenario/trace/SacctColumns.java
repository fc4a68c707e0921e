package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.scenario.table.Cursor;
import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.Notation;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Table;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names the columns of sacct output that has no header, where its own arithmetic proves them:
 * Elapsed is End less Start, and CPUTime is Elapsed times the CPUs. It never guesses from a shape.
 */
final class SacctColumns {
  private static final int SAMPLE_ROWS = 500;

  /** Suspended jobs, and steps that outlive their job, break the sums now and then. */
  private static final double AGREEMENT = 0.9;

  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d");

  /** The cells of the sample as numbers or seconds, or NaN. */
  private final List<double[]> values = new ArrayList<>();

  private final List<Integer> dates = new ArrayList<>();
  private final List<Integer> clocks = new ArrayList<>();
  private final List<Integer> integers = new ArrayList<>();
  private final List<Integer> ids = new ArrayList<>();
  private final int width;

  private SacctColumns(Table table) {
    width = table.sample().size();
    NumberParser numbers =
        new NumberParser(
            new FileNotation(
                table,
                new Notation(null, Notation.Decimal.POINT, null, false, null),
                Notation.Decimal.POINT,
                null,
                null,
                true,
                null,
                false,
                false));
    List<List<String>> rows = new ArrayList<>();
    try (Cursor cursor = table.open()) {
      for (Row row = cursor.next(); row != null && rows.size() < SAMPLE_ROWS; row = cursor.next()) {
        double[] read = new double[width];
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < width; column++) {
          cells.add(row.text(column));
          read[column] = value(row, column, numbers);
        }
        rows.add(cells);
        values.add(read);
      }
    }
    for (int column = 0; column < width; column++) {
      int at = column;
      classify(column, rows.stream().map(cells -> cells.get(at)).toList());
    }
  }

  static boolean isData(List<String> cells) {
    return cells.size() > 3 && cells.stream().anyMatch(cell -> DATE.matcher(cell).matches());
  }

  /** A header for the table, or {@code BadInput} that asks for one. */
  static Header infer(Table table) {
    Header header = new SacctColumns(table).header();
    if (header == null) {
      throw table
          .place(table.firstLine())
          .error(
              "this looks like sacct output with no header; set header to the fields that sacct was"
                  + " given, such as header=JobID,Submit,Elapsed,ReqCPUS");
    }
    return header;
  }

  private static double value(Row row, int column, NumberParser numbers) {
    String text = row.text(column);
    try {
      return DATE.matcher(text).matches()
          ? (double) LocalDateTime.parse(text).toEpochSecond(ZoneOffset.UTC)
          : numbers.seconds(row, column, "cell", 1);
    } catch (InvalidField | DateTimeException noValue) {
      return Double.NaN;
    }
  }

  private void classify(int column, List<String> cells) {
    if (cells.stream().anyMatch(cell -> DATE.matcher(cell).matches())) {
      dates.add(column);
    } else if (cells.stream().allMatch(cell -> cell.matches("(\\d+-)?\\d+:\\d\\d:\\d\\d"))) {
      clocks.add(column);
    } else if (cells.stream().allMatch(cell -> cell.matches("\\d+([_+][^.]+)?(\\.\\w+)?"))) {
      (Set.copyOf(cells).size() == cells.size() ? ids : integers).add(column);
    }
  }

  private @Nullable Header header() {
    // With a third date there is one before Start and End, and the earliest of all is Submit.
    int submit = first(dates, this::isEarliest);
    int elapsed = first(clocks, clock -> startOf(clock, submit) >= 0);
    if (submit < 0 || elapsed < 0 || ids.isEmpty() || !holds(row -> row[elapsed] > 0, 0.1)) {
      return null;
    }
    int cpus = first(integers, integer -> hasProduct(elapsed, integer));
    if (cpus < 0) {
      return null;
    }
    List<String> names = new ArrayList<>(Collections.nCopies(width, ""));
    names.set(ids.get(0), "JobID");
    names.set(submit, "Submit");
    names.set(startOf(elapsed, submit), "Start");
    names.set(elapsed, "Elapsed");
    names.set(cpus, "NCPUS");
    return new Header(names);
  }

  private boolean isEarliest(int date) {
    // Negated, so that a date that is missing does not count against it.
    return dates.stream().allMatch(other -> holds(row -> !(row[date] > row[other]), 1));
  }

  /** The column of dates that this time runs from to another date, or -1. */
  private int startOf(int clock, int submit) {
    for (int start : dates) {
      for (int end : dates) {
        if (start != submit && holds(row -> row[clock] == row[end] - row[start], AGREEMENT)) {
          return start;
        }
      }
    }
    return -1;
  }

  private boolean hasProduct(int elapsed, int factor) {
    return clocks.stream()
        .anyMatch(
            time -> time != elapsed && holds(row -> row[time] == row[elapsed] * row[factor], 1));
  }

  private boolean holds(Predicate<double[]> test, double share) {
    return values.stream().filter(test).count() >= share * values.size();
  }

  private static int first(List<Integer> columns, Predicate<Integer> test) {
    return columns.stream().filter(test).findFirst().orElse(-1);
  }
}
