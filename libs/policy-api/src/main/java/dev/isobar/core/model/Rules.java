package dev.isobar.core.model;

/**
 * The settings that hold across a federation.
 *
 * @param reportInterval the least time between two load reports of a site; 0 reports every change
 * @param migrationTime how long a running batch job pauses when moved, besides the link's delay
 * @param maxCallDelay the longest one-way delay between a call's home and the site that carries it
 * @param maxAttempts how often a batch job is started over before it has {@code failed}
 */
public record Rules(
    long reportInterval,
    long migrationTime,
    long maxCallDelay,
    int maxAttempts,
    Overflow overflow,
    Span measure,
    Forecast forecast) {

  public static final Rules DEFAULT =
      new Rules(Time.SECOND, 0, 150 * Time.MILLISECOND, 5, Overflow.NONE, Span.WHOLE_RUN);

  public Rules {
    InvalidField.requireTime("reportInterval", reportInterval);
    InvalidField.requireTime("time", migrationTime);
    InvalidField.requireTime("maxDelay", maxCallDelay);
    InvalidField.requireBetween("maxAttempts", maxAttempts, 1, 1000);
  }

  /** Rules with the default forecast. */
  public Rules(
      long reportInterval,
      long migrationTime,
      long maxCallDelay,
      int maxAttempts,
      Overflow overflow,
      Span measure) {
    this(
        reportInterval,
        migrationTime,
        maxCallDelay,
        maxAttempts,
        overflow,
        measure,
        Forecast.DEFAULT);
  }

  public Rules withOverflow(Overflow other) {
    return new Rules(
        reportInterval, migrationTime, maxCallDelay, maxAttempts, other, measure, forecast);
  }

  public Rules withMeasure(Span span) {
    return new Rules(
        reportInterval, migrationTime, maxCallDelay, maxAttempts, overflow, span, forecast);
  }
}
