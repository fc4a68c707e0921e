package dev.isobar.scenario.series;

import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.table.Cursor;
import dev.isobar.scenario.table.DateText;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Table;
import dev.isobar.scenario.table.TimeColumn;
import dev.isobar.scenario.table.UnreadFormats;
import dev.isobar.scenario.table.ZoneNames;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a series' rows start, what stands above them, and which columns hold its times and values.
 */
public final class SeriesTable {
  private static final int SAMPLE_ROWS = 200;
  private static final Pattern MISSING =
      Pattern.compile("(?i)|#?n/?a|n/e|nd|nan|null|none|[-\u2013]+");
  private static final Pattern END =
      Pattern.compile(
          "(?i)(?<![a-z])((interval|period|hour|time|date)?end(ing|time|date)?|he)(?![a-z])|(?-i:End)(?!e)"
              + "|(?<![a-z])(to|until|bis)(?=$|_| ?\\()");
  private static final Pattern START = Pattern.compile("(?i)start|begin|from");

  final Table table;

  /** The header, and any row of units or further names below it. */
  private final List<Header> headings = new ArrayList<>();

  /** The other lines above the table, comments included. */
  final List<String> titles = new ArrayList<>();

  private final List<List<String>> sample;

  SeriesTable(Path file) {
    Table data =
        Table.find(file, (cells, separator) -> isData(cells) ? Table.Start.DATA : Table.Start.NO);
    if (data == null) {
      UnreadFormats.refuse(file);
      throw new BadInput(
          file + " has no rows with a date, such as 2024-03-01 14:00, and a plain number");
    }
    table = withHeadings(data);
    sample = table.firstRows(SAMPLE_ROWS);
  }

  /** What the names of a file's columns show it to hold, or null. */
  public static @Nullable Quantity quantityOf(Path file) {
    try {
      SeriesTable found = new SeriesTable(file);
      return Stream.of(Quantity.values())
          .filter(quantity -> !found.named(found.numeric(), quantity.hints().get(0)).isEmpty())
          .findFirst()
          .orElse(null);
    } catch (BadInput noSeries) {
      return null;
    }
  }

  static boolean isMissing(String cell) {
    return MISSING.matcher(cell).matches();
  }

  /** A title such as "Exported, 2024-01-01" has a date too, but no value. */
  private static boolean isData(List<String> cells) {
    int time = firstTime(cells);
    return time >= 0
        && IntStream.range(0, cells.size())
            .anyMatch(
                each ->
                    each != time
                        && !cells.get(each).isEmpty()
                        && (NumberParser.isNumber(cells.get(each)) || isMissing(cells.get(each))));
  }

  /** A date goes before a number that could be one. */
  private static int firstTime(List<String> cells) {
    int[] times =
        IntStream.range(0, cells.size())
            .filter(each -> TimeColumn.isTime(cells.get(each)))
            .toArray();
    return IntStream.concat(
            IntStream.of(times).filter(each -> DateText.of(cells.get(each)) != null),
            IntStream.of(times))
        .findFirst()
        .orElse(-1);
  }

  private Table withHeadings(Table data) {
    int time = firstTime(data.sample());
    long firstLine = data.firstLine();
    long most = 1;
    try (Cursor cursor = Table.whole(data.file(), data.separator()).open()) {
      for (Row row = cursor.next();
          row != null && row.line() < data.firstLine();
          row = cursor.next()) {
        if (TimeColumn.isTime(row.text(time))) {
          // A row whose value is empty.
          firstLine = Math.min(firstLine, row.line());
          continue;
        }
        firstLine = data.firstLine();
        // A title does not name as many columns.
        long named = row.cells().stream().filter(cell -> Header.plain(cell).length() > 1).count();
        if (named > most || (named == most && !isUnits(row))) {
          most = named;
          headings.forEach(title -> titles.add(String.join(" ", title.names())));
          headings.clear();
        }
        if (row.width() > 1) {
          headings.add(new Header(row.cells()));
        } else {
          titles.add(row.text(0));
        }
      }
    }
    return new Table(
        data.file(),
        data.separator(),
        firstLine,
        headings.isEmpty() ? Header.NONE : headings.get(0),
        data.sample(),
        0);
  }

  private boolean isUnits(Row row) {
    return !headings.isEmpty()
        && headings.get(0).width() == row.width()
        && row.cells().stream().anyMatch(cell -> cell.matches("(?i)\\S*([km]wh|/mj)\\W?"));
  }

  /** All that stands above a column. */
  String heading(int column) {
    String heading =
        headings.stream()
            .filter(row -> column < row.size())
            .map(row -> row.names().get(column))
            .collect(Collectors.joining(" "))
            .strip();
    return heading.isEmpty() ? table.header().label(column) : heading;
  }

  /** The column that the user names under {@code key}. */
  int find(String key, String name) {
    int column =
        headings.stream()
            .mapToInt(row -> row.find(name))
            .filter(found -> found >= 0)
            .findFirst()
            .orElse(Header.NONE.findOrPosition(name));
    if (column < 0) {
      throw table
          .place(0)
          .error(
              "it has no column '"
                  + name
                  + "'; set "
                  + key
                  + " to one of "
                  + headings(all().boxed().toList()));
    }
    return column;
  }

  /** The first column of dates, unless another is in a known zone. A start goes before an end. */
  int time() {
    List<String> cells = table.sample();
    return all()
        .filter(each -> isInKnownZone(each, DateText.of(cells.get(each))))
        .boxed()
        .min(Comparator.comparing(this::namesEnd))
        .orElse(firstTime(cells));
  }

  private boolean isInKnownZone(int column, @Nullable DateText date) {
    return date != null
        && date.hasTime()
        && (date.statesZone() || ZoneOffset.UTC.equals(ZoneNames.in(heading(column))));
  }

  /** Whether a column says that its times are those at which the intervals end. */
  boolean namesEnd(int column) {
    return END.matcher(heading(column)).find() && !START.matcher(heading(column)).find();
  }

  boolean holdsRange(int timeOfDay) {
    return timeOfDay < table.sample().size()
        && table.sample().get(timeOfDay).matches(".+[-\u2013].+");
  }

  /** The different texts in the chosen rows, under the columns that have such a name. */
  Set<String> textsUnder(Pattern name, Predicate<Row> chosen) {
    List<Integer> columns = named(all().boxed().toList(), name);
    Set<String> texts = new LinkedHashSet<>();
    if (!columns.isEmpty()) {
      try (Cursor cursor = table.open()) {
        for (Row row = cursor.next(); row != null; row = cursor.next()) {
          if (chosen.test(row)) {
            columns.stream().map(row::text).filter(text -> !isMissing(text)).forEach(texts::add);
          }
        }
      }
    }
    return texts;
  }

  /** The only column of numbers that could hold the quantity. */
  int values(Quantity quantity, int time, int timeOfDay) {
    List<Integer> columns =
        numeric().stream().filter(each -> each != time && each != timeOfDay).toList();
    if (!named(columns, quantity.hints().get(0)).isEmpty()) {
      for (Pattern hint : quantity.hints()) {
        List<Integer> hinted = named(columns, hint);
        columns = hinted.isEmpty() ? columns : hinted;
      }
    }
    if (columns.size() != 1) {
      throw table
          .place(0)
          .error(
              columns.isEmpty()
                  ? "no column holds numbers"
                  : "several columns could hold the values; set column to one of "
                      + headings(columns));
    }
    return columns.get(0);
  }

  /** The other columns of numbers whose names show the same quantity. */
  String alternatives(Quantity quantity, int column) {
    return headings(
        named(numeric(), quantity.hints().get(0)).stream().filter(each -> each != column).toList());
  }

  private IntStream all() {
    return IntStream.range(0, table.sample().size());
  }

  private List<Integer> numeric() {
    return all()
        .filter(
            each ->
                sample.stream()
                    .anyMatch(
                        cells -> each < cells.size() && NumberParser.isNumber(cells.get(each))))
        .boxed()
        .toList();
  }

  private List<Integer> named(List<Integer> columns, Pattern hint) {
    return columns.stream().filter(each -> hint.matcher(heading(each)).find()).toList();
  }

  private String headings(List<Integer> columns) {
    return columns.stream()
        .map(each -> "'" + table.header().label(each) + "'")
        .collect(Collectors.joining(", "));
  }
}
