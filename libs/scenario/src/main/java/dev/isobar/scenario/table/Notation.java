package dev.isobar.scenario.table;

import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * What the user says of how a file writes numbers and dates. What is null is left to the file.
 *
 * @param zone of the dates that state none; null is UTC
 * @param serialDates whether a time such as 45362.38544 counts a spreadsheet's days
 * @param firstHour 0 or 1: the number of a day's first hour, in a column of hours
 */
public record Notation(
    @Nullable ZoneId zone,
    @Nullable Decimal decimal,
    @Nullable DateOrder dateOrder,
    @Nullable Boolean serialDates,
    @Nullable Integer firstHour) {

  /** A column that says UTC is in UTC. Any other name, such as CET, gives way to a stated zone. */
  public @Nullable ZoneId zoneUnder(@Nullable ZoneId named) {
    return ZoneOffset.UTC.equals(named) || zone == null ? named : zone;
  }

  public Notation withZone(@Nullable ZoneId other) {
    return new Notation(other, decimal, dateOrder, serialDates, firstHour);
  }

  /** The same, where a bare time is seconds unless the user has said otherwise. */
  public Notation inSeconds() {
    return new Notation(zone, decimal, dateOrder, Boolean.TRUE.equals(serialDates), firstHour);
  }

  /** What comes before the fraction. */
  public enum Decimal {
    POINT,
    COMMA
  }

  /** How to read 01/02/2024. */
  public enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST
  }
}
