package dev.isobar.scenario.table;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.Notation.DateOrder;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Reads the moments in one table as microseconds: since 1970 if they are dates or Unix times, and
 * else from the table's own start. A file's first moment says which.
 */
public final class TimestampParser {
  /** 1989 as a Unix time. No trace that counts from its own start begins 19 years in. */
  private static final double UNIX_SECONDS = 6e8;

  /** Past the year 5000, so really a count of something shorter than seconds. */
  private static final double TOO_MANY_SECONDS = 1e11;

  /** A spreadsheet's number for a day from 1982 to 2064, with a time of day. */
  private static final String SERIAL = "[3-5]\\d{4}([.,]\\d{4,})";

  private static final double SERIAL_OF_1970 = 25_569;

  private final Table table;
  private final Notation notation;
  private final NumberParser numbers;
  private final DateText.Reader dates = new DateText.Reader();
  private @Nullable DateOrder order;
  private boolean started;
  private boolean dated;
  private boolean presumedUtc;

  public TimestampParser(Table table, Notation notation, NumberParser numbers) {
    this.table = table;
    this.notation = notation;
    this.numbers = numbers;
    this.order = notation.dateOrder();
  }

  /** Whether this could be a date, a Unix time or a spreadsheet's date. */
  public static boolean isMoment(String text) {
    return DateText.of(text) != null || text.matches("\\d{9,10}([.,]\\d+)?|" + SERIAL + "?");
  }

  public boolean dated() {
    return dated;
  }

  /** Whether a date was read for which neither the file nor the user gave a zone. */
  public boolean presumedUtc() {
    return presumedUtc;
  }

  /** Reads a cell in which a bare number counts {@code unit} seconds. */
  public long read(Row row, int column, String field, double unit) {
    double seconds = numbers.orNaN(row, column) * unit;
    if (Double.isNaN(seconds)) {
      DateText date = dates.read(row.text(column));
      if (date != null) {
        return date(date, row, column, field);
      }
      seconds = spelledSeconds(row, column, field);
    } else if (Boolean.TRUE.equals(notation.serialDates())) {
      return serialDate(seconds / unit, field);
    } else if (!started && notation.serialDates() == null && unit == 1 && looksSerial(column)) {
      throw table
          .place(row.line())
          .error(
              "'"
                  + row.text(column)
                  + "' could be seconds or a spreadsheet's date; set serialDates to true or false");
    }
    if (seconds < 0) {
      throw new InvalidField(field, "must not be negative");
    }
    if (seconds >= TOO_MANY_SECONDS) {
      throw new InvalidField(
          field,
          "is too large for seconds; for milliseconds, give its column a unit of 1ms under columns");
    }
    settle(seconds >= UNIX_SECONDS && (dated || !started), field);
    return Time.ofSeconds(seconds);
  }

  /** Reads a date whose time of day stands in a column of its own. */
  public long readSplit(Row row, int dateColumn, int timeColumn, String field) {
    DateText date = dates.read(row.text(dateColumn) + " " + row.text(timeColumn));
    if (date == null) {
      throw NumberParser.bad(
          row, dateColumn, field, "a date, with a time such as 14:30 in its own column");
    }
    return date(date, row, dateColumn, field);
  }

  private long serialDate(double days, String field) {
    InvalidField.requireBetween(field, days, SERIAL_OF_1970, 100_000);
    settle(true, field);
    presumedUtc |= notation.zone() == null;
    long local = Math.round((days - SERIAL_OF_1970) * Time.toSeconds(Time.DAY));
    return LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC)
            .atZone(notation.zoneOrUtc())
            .toEpochSecond()
        * Time.SECOND;
  }

  /** Whether every number of the column could be a day's, and some have a long fraction. */
  private boolean looksSerial(int column) {
    boolean timed = false;
    try (Cursor cursor = table.open()) {
      for (Row each = cursor.next(); each != null; each = cursor.next()) {
        double value = each.isComment() ? Double.NaN : numbers.orNaN(each, column);
        if (value < 30_000 || value >= 60_000) {
          return false;
        }
        timed = timed || each.text(column).matches(SERIAL);
      }
    }
    return timed;
  }

  private double spelledSeconds(Row row, int column, String field) {
    try {
      return numbers.seconds(row, column, field, 1);
    } catch (InvalidField e) {
      throw NumberParser.bad(row, column, field, "seconds, or a date such as 2024-03-01 14:30:00");
    }
  }

  private long date(DateText date, Row row, int column, String field) {
    try {
      long micros =
          date.micros(
              notation.zoneOrUtc(),
              date.needsOrder() ? order(date, row, column) : DateOrder.DAY_FIRST);
      settle(true, field);
      presumedUtc |= notation.zone() == null && !date.statesZone();
      return micros;
    } catch (DateTimeException e) {
      throw NumberParser.bad(row, column, field, "a date that exists");
    }
  }

  private void settle(boolean isDate, String field) {
    if (started && isDate != dated) {
      throw new InvalidField(
          field,
          dated ? "is not a date, as earlier ones are" : "is a date, but earlier ones are seconds");
    }
    started = true;
    dated = isDate;
  }

  /** The stated order, or else the first that a date proves, which no other may contradict. */
  private DateOrder order(DateText date, Row row, int column) {
    if (order == null) {
      order = firstProvenOrder(row, column);
    }
    DateOrder proven = date.provenOrder();
    if (notation.dateOrder() == null && proven != null && proven != order) {
      throw unordered(row, "some dates of this file have the day first, and some the month");
    }
    return order;
  }

  private DateOrder firstProvenOrder(Row row, int column) {
    try (Cursor cursor = table.open()) {
      for (Row each = cursor.next(); each != null; each = cursor.next()) {
        DateText date = dates.read(each.text(column));
        DateOrder proven = date == null ? null : date.provenOrder();
        if (proven != null) {
          return proven;
        }
      }
    }
    throw unordered(row, "'" + row.text(column) + "' could have the day or the month first");
  }

  private BadInput unordered(Row row, String problem) {
    return table.place(row.line()).error(problem + "; set dateOrder to day-first or month-first");
  }
}
