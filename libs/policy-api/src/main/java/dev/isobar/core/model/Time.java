package dev.isobar.core.model;

/** Model time: a {@code long} of microseconds since the federation started. */
public final class Time {
  public static final long MILLISECOND = 1_000;
  public static final long SECOND = 1_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  /** The longest time that input may state, so that sums of a few cannot overflow. */
  public static final long LIMIT = 100 * 365 * DAY;

  /** Later than any event. */
  public static final long NEVER = Long.MAX_VALUE;

  /** Marks a moment that has not come yet, such as the start of a queued job. */
  public static final long UNSET = -1;

  private Time() {}

  public static long ofSeconds(double seconds) {
    return Math.round(seconds * SECOND);
  }

  public static double toSeconds(long micros) {
    return (double) micros / SECOND;
  }

  public static double toSeconds(double micros) {
    return micros / SECOND;
  }

  /** Adds two times that are not negative, giving {@link #NEVER} instead of overflowing. */
  public static long plus(long time, long span) {
    long sum = time + span;
    return sum < 0 ? NEVER : sum;
  }
}
