package dev.isobar.scenario.table;

import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.Notation.DateOrder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date and perhaps a time, as written, before its order of day and month is settled. */
public final class DateText {
  private static final String MONTH =
      "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
  private static final Pattern FORM =
      Pattern.compile(
          "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
              + "(\\d{1,4}|"
              + MONTH
              + ")([-/. ]) ?(\\d{1,2}|"
              + MONTH
              + ")[-/., ] ?(\\d{1,4})"
              + "(?:(?:t|,?\\h+)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)([.,]\\d{1,9})?)?\\h?([ap]m)?"
              + " ?\\(?(z|utc|gmt|[cew]es?t|[-+]\\d\\d(?::?\\d\\d)?)?\\)?)?"
              // The end of a range.
              + "(?:\\h+[-\u2013]\\h+\\d.*)?",
          Pattern.CASE_INSENSITIVE);

  private static final int FIRST = 1;
  private static final int MARK = 2;
  private static final int SECOND = 3;
  private static final int THIRD = 4;
  private static final int HOURS = 5;
  private static final int MINUTES = 6;
  private static final int SECONDS = 7;
  private static final int FRACTION = 8;
  private static final int HALF_OF_DAY = 9;
  private static final int ZONE = 10;

  /** Reads many dates, faster for what it has seen. For one thread. */
  static final class Reader {
    private final ShapeMatcher shapes = new ShapeMatcher(FORM);

    /** Null if the text does not look like a date. */
    @Nullable DateText read(String text) {
      ShapeMatcher.Parts parts = shapes.match(text);
      return parts == null ? null : new DateText(parts);
    }
  }

  private final ShapeMatcher.Parts parts;

  private DateText(ShapeMatcher.Parts parts) {
    this.parts = parts;
  }

  /** Null if the text does not look like a date. */
  public static @Nullable DateText of(String text) {
    return new Reader().read(text);
  }

  /** Whether day and month are both numbers before the year, and differ. */
  boolean needsOrder() {
    return hasOpenForm() && parts.number(FIRST) != parts.number(SECOND);
  }

  boolean hasOpenForm() {
    return !yearFirst() && !isName(FIRST) && !isName(SECOND);
  }

  boolean hasTimeOfDay() {
    return hasTime() && (hour() < 24 || endsDay()) && parts.number(MINUTES) < 60;
  }

  /** Whether its time is 24:00. */
  private boolean endsDay() {
    return hour() == 24 && parts.number(MINUTES) == 0 && parts.number(SECONDS) == 0;
  }

  public boolean hasTime() {
    return parts.has(HOURS);
  }

  /**
   * Whether it is like 08:00-08:30, where what reads as an offset is up to an hour after the time.
   */
  boolean couldBeRange() {
    if (!statesZone()
        || parts.has(SECONDS)
        || parts.first(ZONE) != '-'
        || parts.length(ZONE) != 6) {
      return false;
    }
    String end = parts.text(ZONE);
    int minutes =
        (Integer.parseInt(end.substring(1, 3)) - hour()) * 60
            + Integer.parseInt(end.substring(4))
            - parts.number(MINUTES);
    return Math.floorMod(minutes - 1, 24 * 60) < 60;
  }

  /** The order that this date alone proves, or null. */
  @Nullable DateOrder provenOrder() {
    if (!needsOrder()) {
      return null;
    }
    if (parts.number(SECOND) > 12) {
      return DateOrder.MONTH_FIRST;
    }
    return parts.number(FIRST) > 12 || parts.first(MARK) == '.' ? DateOrder.DAY_FIRST : null;
  }

  public boolean statesZone() {
    return parts.has(ZONE);
  }

  /** Whether it is written as 2024-03-01, which cannot be misread. */
  public boolean yearFirst() {
    return !isName(FIRST) && parts.length(FIRST) == 4;
  }

  /** Microseconds since 1970, or a {@link DateTimeException} for a date such as 30 February. */
  public long micros(ZoneId zone) {
    return local(DateOrder.DAY_FIRST).atZone(statesZone() ? offset() : zone).toEpochSecond()
            * Time.SECOND
        + fraction();
  }

  /** The microseconds after its whole second. */
  long fraction() {
    return Time.ofSeconds(parts.fraction(FRACTION));
  }

  LocalDateTime local(DateOrder order) {
    boolean yearFirst = yearFirst();
    boolean monthFirst =
        isName(FIRST) || (!yearFirst && !isName(SECOND) && order == DateOrder.MONTH_FIRST);
    int year = parts.number(yearFirst ? FIRST : THIRD);
    year += year >= 100 ? 0 : year < 70 ? 2000 : 1900;
    int month = month(monthFirst ? FIRST : SECOND);
    int day = parts.number(yearFirst ? THIRD : monthFirst ? SECOND : FIRST);
    return endsDay()
        ? LocalDateTime.of(year, month, day, 0, 0).plusDays(1)
        : LocalDateTime.of(year, month, day, hour(), parts.number(MINUTES), parts.number(SECONDS));
  }

  /** Writes microseconds since 1970 as a date and time in a zone. */
  public static String format(long micros, ZoneId zone) {
    Instant instant = Instant.ofEpochSecond(Math.floorDiv(micros, Time.SECOND));
    return instant.atZone(zone).toOffsetDateTime().toString();
  }

  public static String zoneName(ZoneId zone) {
    return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
  }

  private int hour() {
    int written = parts.number(HOURS);
    if (!parts.has(HALF_OF_DAY)) {
      return written;
    }
    return written % 12 + (Character.toLowerCase(parts.first(HALF_OF_DAY)) == 'p' ? 12 : 0);
  }

  ZoneOffset offset() {
    if (!isName(ZONE)) {
      return ZoneOffset.of(parts.text(ZONE));
    }
    // WET, CET and EET are 0, 1 and 2 hours ahead, and one more with the S of summer time.
    int zone = "wce".indexOf(Character.toLowerCase(parts.first(ZONE)));
    return ZoneOffset.ofHours(zone < 0 ? 0 : zone + parts.length(ZONE) - 3);
  }

  private int month(int group) {
    if (!isName(group)) {
      return parts.number(group);
    }
    String name = parts.text(group).toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (month.name().startsWith(name)) {
        return month.getValue();
      }
    }
    throw new DateTimeException("no such month");
  }

  private boolean isName(int group) {
    return Character.isLetter(parts.first(group));
  }
}
