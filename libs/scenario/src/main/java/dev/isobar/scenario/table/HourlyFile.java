package dev.isobar.scenario.table;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table of a value over time, such as an Electricity Maps export, read as whole hours. */
public final class HourlyFile {
  private static final int MAX_MISSING_HOURS = 24;

  private final Table table;
  private final int column;
  private final TreeMap<Long, DoubleSummaryStatistics> hours = new TreeMap<>();

  /**
   * Reads the column {@code name}. With no name it takes the first that is headed by one of the
   * {@code hints}, or else the only one that holds numbers.
   */
  public HourlyFile(Path file, @Nullable String name, List<String> hints, Notation notation) {
    Table data =
        Table.find(
            file,
            cells ->
                timeColumn(cells) >= 0 && cells.size() > 1 ? Table.Start.DATA : Table.Start.NO);
    if (data == null) {
      throw new BadInput(file + " has no rows with a date and a value");
    }
    table = data.withHeader(headerAbove(data));
    int time = timeColumn(table.sample());
    column = name == null ? likelyColumn(hints, time) : table.header().find(name);
    if (column < 0) {
      throw new BadInput(
          file + ": set column to one of " + String.join(", ", table.header().names()));
    }
    read(time, notation);
  }

  public String columnName() {
    return column < table.header().size() ? table.header().names().get(column) : "";
  }

  /** One value for each hour, from {@code start} to the end and then from the first row on. */
  public List<Double> values(@Nullable Long start) {
    List<Double> values = new ArrayList<>();
    long first = hours.firstKey();
    for (Map.Entry<Long, DoubleSummaryStatistics> hour : hours.entrySet()) {
      long missing = hour.getKey() - first - values.size();
      if (missing > MAX_MISSING_HOURS) {
        throw new BadInput(
            table.file()
                + " has no value for the "
                + missing
                + " hours before "
                + date(hour.getKey()));
      }
      for (long filled = 0; filled < missing; filled++) {
        values.add(values.get(values.size() - 1));
      }
      values.add(hour.getValue().getAverage());
    }
    long skipped = start == null ? 0 : Math.floorDiv(start, Time.HOUR) - first;
    if (skipped < 0 || skipped >= values.size()) {
      throw new InvalidField(
          "start",
          "must be from " + date(first) + " to " + date(hours.lastKey()) + ", as the file is");
    }
    Collections.rotate(values, (int) -skipped);
    return values;
  }

  private void read(int time, Notation notation) {
    NumberParser numbers = new NumberParser(table, notation);
    TimestampParser timestamps = new TimestampParser(table, notation, numbers);
    try (Cursor cursor = table.open()) {
      for (Row row = cursor.next(); row != null; row = cursor.next()) {
        if (row.isComment() || row.isTotal() || row.isEmpty(column)) {
          continue;
        }
        try {
          InvalidField.require(
              table.header().size() == 0 || row.width() <= table.header().size(),
              "the row",
              "has more cells than the header");
          long hour = Math.floorDiv(timestamps.read(row, time, "the time", 1), Time.HOUR);
          double value = numbers.number(row, column, "the value");
          InvalidField.requireBetween("the value", value, -1e12, 1e12);
          hours.computeIfAbsent(hour, key -> new DoubleSummaryStatistics()).accept(value);
        } catch (InvalidField e) {
          throw table.place(row.line()).error(e.field() + " " + e.problem());
        }
      }
    }
    if (hours.isEmpty()) {
      throw new BadInput(table.file() + " has no values under " + columnName());
    }
  }

  private int likelyColumn(List<String> hints, int time) {
    List<String> names = table.header().names();
    for (String hint : hints) {
      for (int each = 0; each < names.size(); each++) {
        if (each != time && Header.plain(names.get(each)).contains(hint)) {
          return each;
        }
      }
    }
    List<String> cells = table.sample();
    int[] numeric =
        IntStream.range(0, cells.size())
            .filter(each -> each != time && NumberParser.isNumber(cells.get(each)))
            .toArray();
    return numeric.length == 1 ? numeric[0] : -1;
  }

  private static Header headerAbove(Table data) {
    Header header = Header.NONE;
    long most = 2;
    try (Cursor cursor = Table.whole(data.file(), data.separator()).open()) {
      for (Row row = cursor.next();
          row != null && row.line() < data.firstLine();
          row = cursor.next()) {
        // Neither a title nor a row of units names as many columns.
        long named = row.cells().stream().filter(cell -> Header.plain(cell).length() > 1).count();
        if (named >= most) {
          most = named;
          header = new Header(row.cells());
        }
      }
    }
    return header;
  }

  /** A title such as "Exported, 2024-01-01" has a date too, but no number. */
  private static int timeColumn(List<String> cells) {
    for (int each = 0; each < cells.size(); each++) {
      if (TimestampParser.isMoment(cells.get(each))) {
        return cells.stream().anyMatch(NumberParser::isNumber) ? each : -1;
      }
    }
    return -1;
  }

  private static String date(long hour) {
    return DateText.format(hour * Time.HOUR, ZoneOffset.UTC);
  }
}
