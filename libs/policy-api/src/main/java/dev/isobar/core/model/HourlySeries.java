package dev.isobar.core.model;

import java.util.List;

/** One value for each hour of model time. A run that outlasts it starts it again. */
public record HourlySeries(List<Double> values) {
  public static final HourlySeries ZERO = constant(0);

  public HourlySeries {
    InvalidField.require(!values.isEmpty(), "values", "needs at least one hour");
    values = List.copyOf(values);
  }

  public static HourlySeries constant(double value) {
    return new HourlySeries(List.of(value));
  }

  public double at(long time) {
    return values.get((int) (time / Time.HOUR % values.size()));
  }

  /** The integral from {@code from} to {@code to}, in value times microseconds. */
  public double integral(long from, long to) {
    if (values.size() == 1) {
      return values.get(0) * (double) (to - from);
    }
    double sum = 0;
    long at = from;
    while (at < to) {
      long next = Math.min(to, (at / Time.HOUR + 1) * Time.HOUR);
      sum += at(at) * (double) (next - at);
      at = next;
    }
    return sum;
  }
}
