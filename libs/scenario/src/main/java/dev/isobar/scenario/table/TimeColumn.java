package dev.isobar.scenario.table;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.Notation.DateOrder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the times in one column of a trace or a series, as microseconds: since 1970 if they are
 * dates or Unix times, and else from the table's own start. Of a range, it reads the start.
 *
 * <p>The hour that clocks repeat in autumn has two readings. Only to choose between them does it
 * remember earlier rows.
 */
public final class TimeColumn {
  /** Past the year 5000, so really a count of something shorter than seconds. */
  private static final double TOO_MANY_SECONDS = 1e11;

  private static final double SERIAL_OF_1970 = 25_569;
  private static final String SERIAL_DAY = "[3-5]\\d{4}";
  private static final Pattern RANGE_END =
      Pattern.compile("\\h+[-\u2013]\\h+.*|(?<=^\\d{1,2}(:\\d\\d)?)[-\u2013]\\d.*");
  private static final Pattern WHOLE_HOUR = Pattern.compile("(\\d{1,2})(?:[.,]0+|(?::00)*)");

  private static final Pattern END_OF_DAY = Pattern.compile("[^:]*(?<!\\d)24:00");

  /** Equal, except in the repeated hour. */
  private record Readings(long first, long second) {
    Readings(long only) {
      this(only, only);
    }
  }

  private record Interval(String area, long start) {}

  private final FileNotation notation;
  private final NumberParser numbers;
  private final int column;
  private final int timeOfDay;
  private final String field;
  private final double unit;
  private final DateText.Reader dates = new DateText.Reader();
  private final Set<Interval> repeatedIntervals = new HashSet<>();
  private long previous = Long.MIN_VALUE;
  private boolean sorted = true;

  /**
   * @param timeOfDay the column of times beside one of dates, or -1
   * @param unit the seconds that a bare number counts
   */
  public TimeColumn(FileNotation notation, int column, int timeOfDay, String field, double unit) {
    this.notation = notation;
    this.numbers = new NumberParser(notation);
    this.column = column;
    this.timeOfDay = timeOfDay;
    this.field = field;
    this.unit = unit;
  }

  public TimeColumn(FileNotation notation, int column, String field) {
    this(notation, column, -1, field, 1);
  }

  /** Whether this could be a date, a Unix time or a spreadsheet's date. */
  public static boolean isTime(String text) {
    return DateText.of(text) != null
        || text.matches("\\d{9,10}([.,]\\d+)?|" + SERIAL_DAY + "([.,]\\d{4,})?");
  }

  /**
   * The column that gives the time of day, if this row has only a date under {@code date}; or -1.
   */
  public static int findTimeOfDay(Header header, List<String> cells, int date) {
    String cell = date < cells.size() ? cells.get(date) : "";
    DateText day = DateText.of(cell);
    if (day == null ? !cell.matches(SERIAL_DAY) : day.hasTime()) {
      return -1;
    }
    int named =
        header.find(
            "time",
            "start time",
            "interval start",
            "interval",
            "start",
            "hour",
            "hour ending",
            "he",
            "time ending",
            "heure",
            "heures",
            "stunde",
            "uhrzeit",
            "hora",
            "ora");
    if (named >= 0 && named != date) {
      return named;
    }
    return date + 1 < cells.size()
            && cells.get(date + 1).matches("\\d\\d?(:\\d\\d|\\h[-\u2013]\\h\\d).*")
        ? date + 1
        : -1;
  }

  public FileNotation notation() {
    return notation;
  }

  public String label() {
    Header header = notation.table().header();
    return header.label(column) + (timeOfDay < 0 ? "" : " and " + header.label(timeOfDay));
  }

  /** Whether a row is read as at 24:00, which can only end an interval. */
  public boolean isEndOfDay(Row row) {
    return timeOfDay < 0
        ? END_OF_DAY.matcher(row.text(column)).lookingAt()
        : notation.firstHour() == null && END_OF_DAY.matcher(row.text(timeOfDay)).lookingAt();
  }

  /** The time of an event. In the repeated hour, a step back shows that the clocks have changed. */
  public long read(Row row) {
    Readings readings = readings(row);
    long slack = sorted ? 0 : 30 * Time.MINUTE;
    long time = readings.first() + slack < previous ? readings.second() : readings.first();
    sorted &= time >= previous;
    previous = time;
    return time;
  }

  /** The time of an event that cannot have come before {@code earliest}. */
  public long readAfter(Row row, long earliest) {
    Readings readings = readings(row);
    return readings.first() < earliest ? readings.second() : readings.first();
  }

  /**
   * The start of an interval, of which each {@code area} has one row, in rising or falling order.
   */
  public long readInterval(Row row, String area) {
    Readings readings = readings(row);
    if (readings.first() == readings.second()) {
      previous = readings.first();
      return previous;
    }
    boolean falling = previous > readings.second() && previous < readings.second() + 3 * Time.HOUR;
    boolean firstRow = repeatedIntervals.add(new Interval(area, readings.first()));
    return firstRow == falling ? readings.second() : readings.first();
  }

  private Readings readings(Row row) {
    try {
      if (timeOfDay >= 0) {
        return dateAndTime(row);
      }
      double number =
          notation.dated() && row.contains(column, ':') ? Double.NaN : numbers.orNaN(row, column);
      if (Double.isNaN(number)) {
        DateText date = dates.read(row.text(column));
        return date != null ? date(date, row) : seconds(spelledSeconds(row));
      }
      return Boolean.TRUE.equals(notation.stated().serialDates())
          ? serialDate(number)
          : seconds(number * unit);
    } catch (DateTimeException e) {
      throw NumberParser.bad(row, column, field, "a date that exists");
    }
  }

  private Readings seconds(double seconds) {
    InvalidField.require(
        Math.abs(seconds) < TOO_MANY_SECONDS,
        field,
        "is too large for seconds; for milliseconds, give its column a unit of 1ms under columns");
    InvalidField.require(
        !notation.dated() || seconds >= NotationScan.UNIX_SECONDS,
        field,
        "is not a date, as earlier ones are");
    return new Readings(Time.ofSeconds(seconds));
  }

  private double spelledSeconds(Row row) {
    try {
      return numbers.seconds(row, column, field, 1);
    } catch (InvalidField e) {
      throw NumberParser.bad(row, column, field, "seconds, or a date such as 2024-03-01 14:30:00");
    }
  }

  private Readings serialDate(double days) {
    InvalidField.requireBetween(field, days, SERIAL_OF_1970, 100_000);
    long seconds = Math.round((days - SERIAL_OF_1970) * Time.toSeconds(Time.DAY));
    return inZone(LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC), 0);
  }

  private Readings date(DateText date, Row row) {
    LocalDateTime local = local(date, row);
    return date.statesZone() && !notation.ranges()
        ? new Readings(local.toEpochSecond(date.offset()) * Time.SECOND + date.fraction())
        : inZone(local, date.fraction());
  }

  private Readings dateAndTime(Row row) {
    LocalDate date = day(row);
    String time = row.text(timeOfDay);
    Integer firstHour = notation.firstHour();
    if (row.contains(timeOfDay, '-') || row.contains(timeOfDay, '\u2013')) {
      time = RANGE_END.matcher(time).replaceFirst("");
      firstHour = 0;
    }

    if (firstHour != null) {
      Matcher whole = WHOLE_HOUR.matcher(time);
      int hour = whole.matches() ? Integer.parseInt(whole.group(1)) - firstHour : -1;
      if (hour >= 0 && hour <= 24 && notation.countsHours()) {
        return new Readings(
            date.atStartOfDay(notation.zoneOrUtc()).plusHours(hour).toEpochSecond() * Time.SECOND);
      }
      if (hour >= 0 && hour < 24) {
        return inZone(date.atTime(hour, 0), 0);
      }
    }
    DateText both = firstHour != null && firstHour == 1 ? null : dates.read(date + " " + time);
    if (both == null || !both.hasTimeOfDay()) {
      throw NumberParser.bad(
          row, timeOfDay, "the time of day", "a time such as 14:30, or an hour of the day");
    }
    return date(both, row);
  }

  private LocalDate day(Row row) {
    DateText day = dates.read(row.text(column));
    if (day != null) {
      return local(day, row).toLocalDate();
    }
    if (Boolean.TRUE.equals(notation.stated().serialDates())
        && row.text(column).matches(SERIAL_DAY)) {
      return LocalDate.ofEpochDay(Long.parseLong(row.text(column)) - (long) SERIAL_OF_1970);
    }
    throw NumberParser.bad(
        row, column, field, "a date such as 2024-03-01, or a spreadsheet's with serialDates: true");
  }

  private LocalDateTime local(DateText date, Row row) {
    InvalidField.require(notation.dated(), field, "is a date, but earlier ones are seconds");
    DateOrder order = notation.dateOrder();
    DateOrder proven = notation.stated().dateOrder() == null ? date.provenOrder() : null;
    if (order == null && proven == null && date.needsOrder()) {
      throw unordered(row, "'" + row.text(column) + "' could have the day or the month first");
    }
    if (order != null && proven != null && proven != order) {
      throw unordered(row, "some dates of this file have the day first, and some the month");
    }
    return date.local(order != null ? order : requireNonNullElse(proven, DateOrder.DAY_FIRST));
  }

  private Readings inZone(LocalDateTime local, long fraction) {
    if (notation.zoneOrUtc() instanceof ZoneOffset offset) {
      return new Readings(local.toEpochSecond(offset) * Time.SECOND + fraction);
    }
    ZonedDateTime first = local.atZone(notation.zoneOrUtc());
    ZonedDateTime second = first.withLaterOffsetAtOverlap();
    return new Readings(
        first.toEpochSecond() * Time.SECOND + fraction,
        second.toEpochSecond() * Time.SECOND + fraction);
  }

  private BadInput unordered(Row row, String problem) {
    return notation
        .table()
        .place(row.line())
        .error(problem + "; set dateOrder to day-first or month-first");
  }
}
