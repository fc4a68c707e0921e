package dev.isobar.scenario.table;

import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * How one table writes numbers and times, as {@code NotationScan} found it. What is null stayed
 * open.
 *
 * @param zone of the dates that state none; null if UTC is only presumed
 * @param dated whether its times are dates or Unix times, rather than counted from its own start
 * @param firstHour 0 or 1 if the time of day is the number of an hour
 * @param countsHours whether those numbers count the hours that have passed, up to 25 in autumn
 * @param ranges whether 08:00-08:30 is a range, rather than a time and its offset from UTC
 */
public record FileNotation(
    Table table,
    Notation stated,
    Notation.@Nullable Decimal decimal,
    Notation.@Nullable DateOrder dateOrder,
    @Nullable ZoneId zone,
    boolean dated,
    @Nullable Integer firstHour,
    boolean countsHours,
    boolean ranges) {

  public ZoneId zoneOrUtc() {
    return zone == null ? ZoneOffset.UTC : zone;
  }
}
