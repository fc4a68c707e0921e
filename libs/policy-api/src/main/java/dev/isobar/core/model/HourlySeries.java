package dev.isobar.core.model;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * A value that changes every hour, or more often. A run that outlasts it starts it again.
 *
 * @param steps one value for each step
 * @param step how long each value holds
 * @param offset how far into the first step time 0 lies
 */
public record HourlySeries(List<Double> steps, long step, long offset) {
  public static final HourlySeries ZERO = constant(0);

  public HourlySeries {
    InvalidField.require(!steps.isEmpty(), "values", "needs at least one hour");
    InvalidField.require(
        step >= 5 * Time.MINUTE && Time.HOUR % step == 0,
        "step",
        "must divide an hour, and be at least 5m");
    InvalidField.require(offset >= 0 && offset < step, "offset", "must lie within the first step");
    steps = steps instanceof ForecastSeries ? steps : List.copyOf(steps);
  }

  /** One value for each hour of model time. */
  public HourlySeries(List<Double> values) {
    this(values, Time.HOUR, 0);
  }

  public static HourlySeries constant(double value) {
    return new HourlySeries(List.of(value));
  }

  /** The mean of each hour of model time, until the series starts again. */
  public List<Double> values() {
    if (isHourly()) {
      return steps;
    }
    return new AbstractList<>() {
      @Override
      public Double get(int hour) {
        long from = Objects.checkIndex(hour, size()) * Time.HOUR;
        return integral(from, from + Time.HOUR) / Time.HOUR;
      }

      @Override
      public int size() {
        return (int) ((steps.size() * step + Time.HOUR - 1) / Time.HOUR);
      }
    };
  }

  /** Whether it changes only at the whole hours of model time. */
  public boolean isHourly() {
    return step == Time.HOUR && offset == 0;
  }

  /** The same series with this moment as its time 0. What came before follows its last step. */
  public HourlySeries from(long time) {
    List<Double> rotated = new ArrayList<>(steps);
    Collections.rotate(rotated, (int) -((time + offset) / step % steps.size()));
    return new HourlySeries(rotated, step, (time + offset) % step);
  }

  /** Whether it has more than one step. */
  public boolean varies() {
    return steps instanceof ForecastSeries || steps.size() > 1;
  }

  /** When the step that holds at this time ends; never, for a constant. */
  public long changeAfter(long time) {
    return varies() ? ((time + offset) / step + 1) * step - offset : Time.NEVER;
  }

  public double at(long time) {
    return steps.get((int) ((time + offset) / step % steps.size()));
  }

  /** The integral from {@code from} to {@code to}, in value times microseconds. */
  public double integral(long from, long to) {
    if (steps.size() == 1) {
      return steps.get(0) * (double) (to - from);
    }
    double sum = 0;
    long at = from;
    while (at < to) {
      long next = Math.min(to, changeAfter(at));
      sum += at(at) * (double) (next - at);
      at = next;
    }
    return sum;
  }
}
