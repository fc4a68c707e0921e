package dev.isobar.scenario.keys;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Spelling;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.table.DateText;
import dev.isobar.scenario.table.Notation;
import dev.isobar.scenario.table.Notation.DateOrder;
import dev.isobar.scenario.table.Notation.Decimal;
import dev.isobar.scenario.trace.Timing;
import dev.isobar.scenario.yaml.Form;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Keys;
import dev.isobar.scenario.yaml.Scalars;
import dev.isobar.scenario.yaml.Section;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The keys that say how a file writes dates and numbers, and which part of a trace is used. */
final class ClockKeys {
  private static final Form<ZoneId> ZONE_FORM =
      Scalars.of(Map.of("type", "string"), ClockKeys::zone);
  private static final Keys ZONE_KEYS = new Keys();
  private static final Key<ZoneId> ZONE =
      ZONE_KEYS.add(
          "zone",
          ZONE_FORM,
          "The time zone of dates that state none, such as Europe/Berlin. Default UTC.");

  static final Keys NOTATION_KEYS = Keys.including(ZONE_KEYS);
  private static final Key<Decimal> DECIMAL =
      NOTATION_KEYS.add(
          "decimal",
          Scalars.choice(Decimal.class),
          "The decimal mark, where the file leaves it open.");
  private static final Key<DateOrder> DATE_ORDER =
      NOTATION_KEYS.add(
          "dateOrder",
          Scalars.choice(DateOrder.class),
          "How to read 01/02/2024, where the file leaves it open.");

  private static final Key<Boolean> SERIAL_DATES =
      NOTATION_KEYS.add(
          "serialDates",
          Scalars.FLAG,
          "Whether times such as 45362.38544 are a spreadsheet's dates, not seconds.");

  private static final Key<Integer> FIRST_HOUR =
      NOTATION_KEYS.add(
          "firstHour",
          Scalars.INTEGER,
          "0 or 1: the number of a day's first hour in a column of hours, where the file leaves it open.");

  static final Keys KEYS = Keys.including(ZONE_KEYS);
  static final Key<Timing.Align> ALIGN =
      KEYS.add(
          "align",
          Scalars.choice(Timing.Align.class),
          "Time 0: the first job of all dated traces, a trace's own first job, or the midnight before it.");
  static final Key<String> FROM =
      KEYS.add(
          "from",
          Scalars.TEXT,
          "A date, or a time after time 0. Earlier jobs are left out, and this becomes time 0.");
  static final Key<String> TO =
      KEYS.add(
          "to", Scalars.TEXT, "A date, or a time after time 0. Jobs from then on are left out.");

  private ClockKeys() {}

  /** How the file of {@code section} is written. The clock's zone serves if it states none. */
  static Notation notation(Section section, Section clock) {
    Integer firstHour = section.find(FIRST_HOUR);
    section.require(
        firstHour == null || firstHour == 0 || firstHour == 1, FIRST_HOUR, "must be 0 or 1");
    return new Notation(
        nearest(ZONE, section, clock).find(ZONE),
        section.find(DECIMAL),
        section.find(DATE_ORDER),
        section.find(SERIAL_DATES),
        firstHour);
  }

  /** A trace's own limit, or else the clock's. A date is in the zone of whichever states it. */
  static Timing.@Nullable Limit limit(Key<String> key, Section trace, Section clock) {
    Section stating = nearest(key, trace, clock);
    String text = stating.find(key);
    if (text == null) {
      return null;
    }
    DateText date = DateText.of(text);
    if (date == null) {
      return new Timing.Limit(stating.build(() -> TimeText.parse(key.name(), text)), false, false);
    }
    ZoneId zone = nearest(ZONE, stating, clock).find(ZONE);
    return new Timing.Limit(
        date(stating, key, requireNonNullElse(zone, ZoneOffset.UTC)),
        true,
        zone == null && !date.statesZone());
  }

  /** Microseconds since 1970. */
  static long date(Section section, Key<String> key, ZoneId zone) {
    DateText date = DateText.of(section.get(key));
    if (date == null || !date.yearFirst()) {
      throw section.error(key, "must be a date such as 2024-03-01 or 2024-03-01 14:30");
    }
    try {
      return date.micros(zone);
    } catch (DateTimeException e) {
      throw section.error(key, "must be a date that exists");
    }
  }

  static Section nearest(Key<?> key, Section own, Section clock) {
    return own.has(key) ? own : clock;
  }

  private static ZoneId zone(String field, String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      String hint =
          Spelling.likely(text, new TreeSet<>(ZoneId.getAvailableZoneIds()))
              .map(near -> "did you mean " + near + "?")
              .orElse("write one such as Europe/Berlin, UTC or +02:00");
      throw new InvalidField(field, "'" + text + "' is not a time zone; " + hint);
    }
  }
}
