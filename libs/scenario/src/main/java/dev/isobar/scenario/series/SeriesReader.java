package dev.isobar.scenario.series;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.table.Cursor;
import dev.isobar.scenario.table.DateText;
import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.NotationScan;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Table;
import dev.isobar.scenario.table.TimeColumn;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a {@link SeriesFile}: one value for each time, in grams or money for a kilowatt-hour. */
public final class SeriesReader {
  private record Sample(long line, double value) {}

  private final SeriesFile file;
  private final SeriesTable layout;
  private final Table table;
  private final int column;
  private final int time;
  private final int timeOfDay;
  private final String field;
  private final SeriesLabels labels;
  private final TimeColumn times;
  private final NumberParser numbers;
  private final Map<Integer, String> where = new TreeMap<>();
  private final NavigableMap<Long, Sample> samples = new TreeMap<>();
  private long firstTime = Time.NEVER;
  private long rows;
  private boolean ends;
  private @Nullable LocalDateTime previous;

  /** Whether 00:00 stands beside the evening of its own date, and so means 24:00. */
  private boolean midnightEndsDay;

  private SeriesReader(SeriesFile file) {
    this.file = file;
    layout = new SeriesTable(file.path());
    table = layout.table;
    time = file.time() == null ? layout.time() : layout.find("time", file.time());
    timeOfDay =
        file.timeOfDay() == null
            ? TimeColumn.findTimeOfDay(table.header(), table.sample(), time)
            : layout.find("timeOfDay", file.timeOfDay());
    column =
        file.column() == null
            ? layout.values(file.quantity(), time, timeOfDay)
            : layout.find("column", file.column());
    file.where().forEach((name, cell) -> where.put(layout.find("where", name), cell));
    labels =
        new SeriesLabels(
            file,
            layout,
            column,
            layout.heading(time) + (timeOfDay < 0 ? "" : " " + layout.heading(timeOfDay)),
            row -> isChosen(row) && TimeColumn.isTime(row.text(time)));
    FileNotation notation =
        NotationScan.of(
            table,
            file.notation().withZone(file.notation().zoneUnder(labels.zone())),
            new NotationScan.Columns(time, timeOfDay, 1, List.of(column)),
            (row, cursor) -> true);
    if (!notation.dated()) {
      throw table
          .place(0)
          .error(
              layout.heading(time)
                  + " holds no dates; set time to the column that does, or serialDates to true");
    }
    if (notation.zone() == null) {
      labels.requireNoOtherZone();
    }
    // Ranges, and hours that count from 1 or as firstHour says, are already read as their starts.
    ends =
        timeOfDay < 0
            ? layout.namesEnd(time)
            : layout.namesEnd(timeOfDay)
                && !layout.holdsRange(timeOfDay)
                && file.notation().firstHour() == null
                && !Integer.valueOf(1).equals(notation.firstHour());
    times = new TimeColumn(notation, time, timeOfDay, "the time", 1);
    numbers = new NumberParser(notation);
    field = "the value under " + layout.heading(column);
  }

  public static Series read(SeriesFile file) {
    return new SeriesReader(file).read();
  }

  private Series read() {
    try (Cursor cursor = table.open()) {
      for (Row row = cursor.next(); row != null; row = cursor.next()) {
        try {
          if (!row.isComment() && !row.isTotal() && isChosen(row)) {
            add(row);
          }
        } catch (InvalidField e) {
          if (!table.header().matches(row.cells())) {
            throw table.place(row.line()).error(e.field() + " " + e.problem());
          }
        }
      }
    }
    if (samples.isEmpty()) {
      throw table
          .place(0)
          .error(
              "it has no values under "
                  + layout.heading(column)
                  + (where.isEmpty() ? "" : " where " + conditions()));
    }
    Quantity.Unit unit =
        labels.unit(samples.values().stream().mapToDouble(Sample::value).max().orElseThrow());
    NavigableMap<Long, Double> values = new TreeMap<>();
    samples.forEach((at, sample) -> values.put(placed(at), unit.convert(sample.value())));
    long first = Math.min(placed(firstTime), values.firstKey());
    TimeGrid grid = TimeGrid.of(values, first, ends, table.place(0), times.notation().zoneOrUtc());
    return new Series(
        String.valueOf(file.path().getFileName()),
        file.quantity(),
        layout.heading(column),
        unit.name(),
        times.notation().zoneOrUtc(),
        rows,
        grid,
        remarks(grid, unit));
  }

  private long placed(long at) {
    return ends && midnightEndsDay && onClock(at).toLocalTime().equals(LocalTime.MIDNIGHT)
        ? onClock(at).plusDays(1).toEpochSecond() * Time.SECOND
        : at;
  }

  private ZonedDateTime onClock(long at) {
    return Instant.EPOCH.plus(at, ChronoUnit.MICROS).atZone(times.notation().zoneOrUtc());
  }

  private static boolean isEveningOf(LocalDateTime midnight, LocalDateTime other) {
    return other.getHour() > 12 && other.toLocalDate().atStartOfDay().equals(midnight);
  }

  private boolean isChosen(Row row) {
    return where.entrySet().stream()
        .allMatch(each -> row.text(each.getKey()).equalsIgnoreCase(each.getValue()));
  }

  private void add(Row row) {
    int named = table.header().size();
    InvalidField.require(
        named == 0 || row.width() <= named, "the row", "has more cells than the header");
    boolean missing = SeriesTable.isMissing(row.text(column));
    if (missing && !TimeColumn.isTime(row.text(time))) {
      // A remark below the table.
      return;
    }
    long at = times.readInterval(row, "");
    ends |= times.isEndOfDay(row);
    LocalDateTime clock = onClock(at).toLocalDateTime();
    midnightEndsDay |=
        previous != null && (isEveningOf(clock, previous) || isEveningOf(previous, clock));
    previous = clock;
    rows++;
    firstTime = Math.min(firstTime, at);
    if (missing) {
      return;
    }
    double value = numbers.number(row, column, field);
    InvalidField.requireBetween(field, value, file.quantity() == Quantity.CARBON ? 0 : -1e12, 1e12);
    Sample earlier = samples.putIfAbsent(at, new Sample(row.line(), value));
    if (earlier != null
        && ends
        && endsRepeatedHour(at)
        && samples.lowerKey(at) != null
        && samples.putIfAbsent(at - Time.HOUR, earlier) == null) {
      samples.put(at, new Sample(row.line(), value));
    } else if (earlier != null && earlier.value() != value) {
      throw table
          .place(row.line())
          .error(
              "line "
                  + earlier.line()
                  + " has another value for "
                  + DateText.format(at, times.notation().zoneOrUtc())
                  + "; "
                  + remedy(earlier.line(), row));
    }
  }

  /** Both of autumn's repeated hours may be named by this end, as in 01:00, 02:00, 02:00, 03:00. */
  private boolean endsRepeatedHour(long at) {
    return onClock(at - 2 * Time.HOUR)
        .toLocalDateTime()
        .equals(onClock(at - Time.HOUR).toLocalDateTime());
  }

  /** What tells two rows of one time apart. */
  private String remedy(long line, Row row) {
    List<String> other =
        new Table(table.file(), table.separator(), line, Header.NONE, List.of(), 0)
            .firstRows(1)
            .get(0);
    for (int each = 0; each < other.size(); each++) {
      String cell = other.get(each);
      if (each != timeOfDay
          && !cell.equals(row.text(each))
          && !NumberParser.isNumber(cell)
          && !TimeColumn.isTime(cell)
          && !SeriesTable.isMissing(cell)) {
        String name =
            each < table.header().size() ? table.header().label(each) : Integer.toString(each + 1);
        if (cell.matches("\\d\\d?:\\d\\d.*")) {
          return "they differ in "
              + name
              + ", so set timeOfDay to it, and time to the column of dates";
        }
        return "they differ in "
            + name
            + ", so choose the rows with where: {"
            + name
            + ": "
            + cell
            + "}";
      }
    }
    return "set zone if clocks changed then, timeOfDay if a column holds the hour, or where to choose one area's rows";
  }

  private List<String> remarks(TimeGrid grid, Quantity.Unit unit) {
    List<String> remarks = new ArrayList<>();
    remarks.add(
        "its times are under "
            + times.label()
            + (ends ? ", and end their intervals" : "")
            + "; those that state no zone are in "
            + (times.notation().zone() == null
                ? "UTC, since no zone is set"
                : DateText.zoneName(times.notation().zoneOrUtc())));
    if (!where.isEmpty()) {
      remarks.add("only rows where " + conditions() + " are used");
    }
    Quantity.Unit own = labels.ownUnit();
    if (own != null && !own.equals(unit)) {
      remarks.add("the key unit overrides the header, which gives values " + own.name());
    }
    String others = layout.alternatives(file.quantity(), column);
    if (!others.isEmpty()) {
      remarks.add("not used: " + others);
    }
    if (grid.missing() > 0) {
      remarks.add(
          "it has no values for "
              + TimeText.format(grid.missing())
              + " in all, where the one before holds, or at its start the first");
    }
    return remarks;
  }

  private String conditions() {
    return where.entrySet().stream()
        .map(each -> layout.heading(each.getKey()) + " is " + each.getValue())
        .collect(Collectors.joining(" and "));
  }
}
