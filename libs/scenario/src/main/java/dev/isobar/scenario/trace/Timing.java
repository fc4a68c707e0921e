package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import org.jspecify.annotations.Nullable;

/**
 * How a trace is put on the scenario's clock, and how its load is changed.
 *
 * @param align null leaves a trace with dates on the calendar, and any other as it is
 * @param from where the part that is used starts, which becomes time 0
 * @param shift added to every arrival at the end
 * @param speedUp how many times as fast its jobs arrive
 * @param scale how many times as many jobs arrive
 */
public record Timing(
    @Nullable Align align,
    @Nullable Limit from,
    @Nullable Limit to,
    long shift,
    double speedUp,
    double scale) {
  /** What a trace's time 0 is. */
  public enum Align {
    /** The first job of all the traces that are aligned so. */
    CALENDAR,
    /** Its own first job. */
    START,
    /** The local midnight before its own first job. */
    MIDNIGHT
  }

  /**
   * A date, in microseconds since 1970, or a time after the trace's time 0.
   *
   * @param presumedUtc whether nothing gave the date a zone, so that the one in a log's header
   *     applies
   */
  public record Limit(long micros, boolean isDate, boolean presumedUtc) {}

  public Timing {
    InvalidField.requireBetween("speedUp", speedUp, 1e-6, 1e6);
    InvalidField.requireBetween("scale", scale, 1e-6, 10_000);
    if (from != null && to != null && from.isDate() == to.isDate()) {
      InvalidField.require(to.micros() > from.micros(), "to", "must be later than from");
    }
  }

  boolean needsDates() {
    return align == Align.CALENDAR
        || align == Align.MIDNIGHT
        || (from != null && from.isDate())
        || (to != null && to.isDate());
  }
}
