package dev.isobar.client;

import dev.isobar.core.model.Time;
import java.time.Instant;
import java.time.temporal.ChronoField;

/**
 * Model time as a function of wall time. The ledger stores it, and every service has the same.
 *
 * @param epoch the wall time, in microseconds since 1970, at which model time leaves {@code origin}
 * @param origin 0, or the model time at which the clock was last set going
 */
public record ModelClock(long epoch, long origin, double speed) implements TimeSource {
  public static final double MIN_SPEED = 0.001;
  public static final double MAX_SPEED = 10_000;

  private static final double NANOS_PER_MICRO = 1000;

  public static long wallMicros() {
    Instant now = Instant.now();
    return now.getEpochSecond() * Time.SECOND + now.getLong(ChronoField.MICRO_OF_SECOND);
  }

  @Override
  public long now() {
    return origin + (long) ((double) Math.max(0, wallMicros() - epoch) * speed);
  }

  @Override
  public long nanosUntil(long time) {
    double micros = (double) (time - origin) / speed - (double) (wallMicros() - epoch);
    return (long) Math.ceil(micros * NANOS_PER_MICRO);
  }

  @Override
  public ModelClock mapping() {
    return this;
  }

  /** Carries on from the present model time at another speed. */
  public ModelClock atSpeed(double newSpeed) {
    return newSpeed == speed ? this : setAgain(newSpeed);
  }

  /** The same, but never equal to this clock. */
  public ModelClock setAgain(double newSpeed) {
    return new ModelClock(wallMicros(), now(), newSpeed);
  }
}
