package dev.isobar.scenario.table;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.table.Notation.DateOrder;
import dev.isobar.scenario.table.Notation.Decimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Works out a table's notation, from the columns that are read. It takes the first rows, and reads
 * on only while they leave a question open.
 */
public final class NotationScan {
  private static final int SAMPLE_ROWS = 1000;

  /** 1989 as a Unix time. No trace that counts from its own start begins 19 years in. */
  public static final double UNIX_SECONDS = 6e8;

  private static final Pattern HOUR = Pattern.compile("(\\d{1,2})(?:[.,]0+|(:\\d\\d)+)?");

  /**
   * The columns that are read, where -1 is one that the table lacks.
   *
   * @param unit the seconds that a bare number under {@code time} counts
   * @param others those of numbers and of further times
   */
  public record Columns(int time, int timeOfDay, double unit, List<Integer> others) {}

  private final Table table;
  private final Notation stated;
  private final Columns columns;
  private final String timeName;
  private final @Nullable ZoneId zone;
  private final DateText.Reader dates = new DateText.Reader();
  private final Set<Decimal> marks = EnumSet.noneOf(Decimal.class);
  private final IntSummaryStatistics hours = new IntSummaryStatistics();
  private @Nullable DateOrder order;
  private @Nullable Boolean dated;
  private boolean openMark;
  private boolean openOrder;
  private boolean anyDates;
  private boolean localTimes;
  private boolean bareHours;
  private boolean wholeHours = true;
  private boolean countsHours;
  private boolean ranges = true;
  private boolean allSerial = true;
  private @Nullable BadInput serialQuestion;

  private NotationScan(Table table, Notation stated, Columns columns) {
    this.table = table;
    this.stated = stated;
    this.columns = columns;
    order = stated.dateOrder();
    if (columns.time() < 0) {
      dated = false;
      allSerial = false;
    }
    Header header = table.header();
    timeName =
        (columns.time() < 0 ? "" : header.label(columns.time()))
            + (columns.timeOfDay() < 0 ? "" : " " + header.label(columns.timeOfDay()));
    zone = stated.zoneUnder(ZoneNames.in(timeName));
  }

  /** {@code mend} puts a row's cells under their columns, or says that it is no row. */
  public static FileNotation of(
      Table table, Notation stated, Columns columns, BiPredicate<Row, Cursor> mend) {
    NotationScan scan = new NotationScan(table, stated, columns);
    try (Cursor cursor = table.open()) {
      long rows = 0;
      for (Row row = cursor.next();
          row != null && (rows < SAMPLE_ROWS || scan.isOpen());
          row = cursor.next()) {
        if (!row.isComment() && !row.isTotal() && mend.test(row, cursor)) {
          scan.add(row);
          rows++;
        }
      }
    }
    return scan.notation();
  }

  private boolean isOpen() {
    return dated == null
        || (openMark && marks.isEmpty() && stated.decimal() == null)
        || (openOrder && order == null)
        || (bareHours && hours.getMin() > 0)
        || (allSerial && stated.serialDates() == null);
  }

  private void add(Row row) {
    if (columns.time() >= 0) {
      addTime(row);
    }
    for (int column : columns.others()) {
      if (!addNumber(row, column) && !row.startsWithLetter(column) && openOrder && order == null) {
        addDate(row, column);
      }
    }
    Matcher hour =
        row.isEmpty(columns.timeOfDay()) ? null : HOUR.matcher(row.text(columns.timeOfDay()));
    if (hour != null && hour.matches()) {
      hours.accept(Integer.parseInt(hour.group(1)));
      bareHours |= hour.group(2) == null;
      wholeHours &= !hour.group().contains(":") || hour.group().startsWith(":00", hour.end(1));
      countsHours |= bareHours && isOffTheClock(row, Integer.parseInt(hour.group(1)));
    }
  }

  /** Whether an hour from 1 is autumn's 25th, or the one that clocks skip in spring. */
  private boolean isOffTheClock(Row row, int hour) {
    DateText day = dates.read(row.text(columns.time()));

    try {
      return hour == 25
          || (day != null
              && zone != null
              && zone.getRules()
                  .getValidOffsets(
                      day.local(requireNonNullElse(order, DateOrder.DAY_FIRST))
                          .plusHours(hour - 1L))
                  .isEmpty());
    } catch (DateTimeException noSuchDate) {
      return false;
    }
  }

  private void addTime(Row row) {
    int column = columns.time();
    if (addNumber(row, column)) {
      if (dated == null || allSerial) {
        addSeconds(row, row.text(column));
      }
      return;
    }
    DateText date = addDate(row, column);
    if (date != null) {
      anyDates = true;
      localTimes |= !date.statesZone();
      ranges &= date.couldBeRange();
    }
    if (date != null || Character.isDigit(row.initial(column))) {
      dated = requireNonNullElse(dated, date != null);
      allSerial = false;
    }
  }

  private void addSeconds(Row row, String text) {
    double seconds = NumberParser.roughly(row, columns.time()) * columns.unit();
    if (dated == null && seconds >= 0) {
      dated = seconds >= UNIX_SECONDS;
    }
    // A spreadsheet's numbers for the days from 1982 to 2064.
    allSerial &= columns.unit() == 1 && seconds >= 30_000 && seconds < 60_000;
    if (allSerial && serialQuestion == null && text.matches("\\d+[.,]\\d{4,}")) {
      serialQuestion =
          table
              .place(row.line())
              .error(
                  "'"
                      + text
                      + "' could be seconds or a spreadsheet's date; set serialDates to true or false");
    }
  }

  private @Nullable DateText addDate(Row row, int column) {
    DateText date = dates.read(row.text(column));
    if (date != null && order == null) {
      openOrder |= date.hasOpenForm();
      order = date.provenOrder();
    }
    return date;
  }

  private boolean addNumber(Row row, int column) {
    Set<Decimal> readings = NumberParser.readings(row, column);
    if (readings.size() == 1) {
      marks.addAll(readings);
    } else if (readings.size() == 2 && row.contains(column, '.') && presumesPoint()) {
      marks.add(Decimal.POINT);
    } else if (readings.size() == 2) {
      openMark |= row.contains(column, '.') || row.contains(column, ',');
    }
    return !readings.isEmpty();
  }

  /** Spreadsheets that write decimal commas separate cells by semicolons or tabs. */
  private boolean presumesPoint() {
    return table.separator() != Separator.SEMICOLON && table.separator() != Separator.TAB;
  }

  private FileNotation notation() {
    if (allSerial && serialQuestion != null && stated.serialDates() == null) {
      throw serialQuestion;
    }
    boolean serial = Boolean.TRUE.equals(stated.serialDates());
    boolean isRange = ranges && anyDates;
    boolean needsZone = localTimes || serial || isRange;
    if (zone == null && needsZone && ZoneNames.namesOtherThanUtc(timeName)) {
      throw ZoneNames.unsettled(table, timeName);
    }
    return new FileNotation(
        table,
        stated,
        decimal(),
        dateOrder(),
        zone != null || needsZone ? zone : ZoneOffset.UTC,
        serial || Boolean.TRUE.equals(dated),
        firstHour(),
        countsHours && Integer.valueOf(1).equals(firstHour()),
        isRange);
  }

  /** ENTSO-E, whose word for an interval is MTU, always writes the day first. */
  private @Nullable DateOrder dateOrder() {
    return order == null && timeName.startsWith("MTU") ? DateOrder.DAY_FIRST : order;
  }

  private @Nullable Decimal decimal() {
    if (stated.decimal() != null) {
      return stated.decimal();
    }
    if (marks.size() == 1) {
      return marks.iterator().next();
    }
    return marks.isEmpty() && !openMark && presumesPoint() ? Decimal.POINT : null;
  }

  private @Nullable Integer firstHour() {
    if (stated.firstHour() != null || hours.getCount() == 0) {
      return stated.firstHour();
    }
    if (wholeHours && hours.getMin() > 0 && hours.getMax() >= 24) {
      return 1;
    }
    if (bareHours && hours.getMin() > 0) {
      throw table
          .place(0)
          .error(
              "the hours under "
                  + table.header().label(columns.timeOfDay())
                  + " could count from 0, so that 9 starts at 09:00, or from 1; set firstHour to 0 or 1");
    }
    return bareHours ? Integer.valueOf(0) : null;
  }
}
