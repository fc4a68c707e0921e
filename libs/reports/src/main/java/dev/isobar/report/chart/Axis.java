package dev.isobar.report.chart;

import dev.isobar.text.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A range of values along one side of a plot, with round ticks. */
public record Axis(String title, double min, double max, boolean logarithmic, List<Tick> ticks) {
  /** A labelled value. */
  public record Tick(double value, String label) {}

  /** Values that span more than this factor read better on a logarithmic axis. */
  private static final double WIDE = 30;

  private static final int MAX_TICKS = 8;
  private static final double[] ROUND_SECONDS = {
    1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10, 60, 600, 3600, 21_600, 86_400, 864e3, 864e4, 864e5
  };

  /** Around these values, with a margin, and logarithmic if they lie far apart. */
  public static Axis around(String title, Unit unit, double[] values) {
    double min = DoubleStream.of(values).min().orElse(0);
    double max = DoubleStream.of(values).max().orElse(0);
    double leastAbove0 = DoubleStream.of(values).filter(value -> value > 0).min().orElse(max);
    if (min >= 0 && max > WIDE * leastAbove0) {
      Axis axis = logarithmic(title, unit, leastAbove0 / 1.5, max * 1.5);
      return min == 0 ? axis.withZero() : axis;
    }
    double margin = Math.max(0.12 * (max - min), 0.01 * Math.abs(max));
    double floor = Math.min(0, min) - margin / 2;
    return linear(title, unit, Math.max(floor, min - margin), max + margin, 5);
  }

  /** With about so many steps between ticks. */
  public static Axis linear(String title, Unit unit, double min, double max, int steps) {
    Unit.Multiple multiple = unit.fitting(max / 2);
    double top = max > min ? max : min + multiple.size();
    double rough = (top - min) / multiple.size() / steps;
    double power = Math.pow(10, Math.floor(Math.log10(rough)));
    double lead = rough / power;
    double step = multiple.size() * power * (lead > 7 ? 10 : lead > 3 ? 5 : lead > 1.4 ? 2 : 1);
    List<Tick> ticks = new ArrayList<>();
    for (long i = (long) Math.ceil(min / step); i * step <= top + 1e-9 * step; i++) {
      ticks.add(new Tick(i * step, i == 0 ? "0" : multiple.format(i * step)));
    }
    return new Axis(title, min, top, false, ticks);
  }

  public static Axis logarithmic(String title, Unit unit, double min, double max) {
    double size = unit.fitting(min).size();
    DoubleStream round =
        unit == Unit.SECONDS
            ? DoubleStream.of(ROUND_SECONDS)
            : IntStream.rangeClosed(-9, 15).mapToDouble(power -> size * Math.pow(10, power));
    List<Tick> within =
        round
            .filter(value -> value >= min * 0.999 && value <= max * 1.001)
            .mapToObj(value -> new Tick(value, unit.format(value)))
            .toList();
    return new Axis(title, min, max, true, thinned(within));
  }

  /** Evenly spaced labels, at 0, 1, 2 and so on. */
  public static Axis categories(String title, List<String> labels) {
    List<Tick> ticks =
        IntStream.range(0, labels.size()).mapToObj(i -> new Tick(i, labels.get(i))).toList();
    double margin = 0.1 * labels.size() + 0.1;
    return new Axis(title, -margin, labels.size() - 1 + margin, false, thinned(ticks));
  }

  /** Gives 0, which has no logarithm, a step of its own at the start. */
  private Axis withZero() {
    double zero = min / Math.pow(max / min, 0.12);
    List<Tick> all = new ArrayList<>(ticks);
    all.add(0, new Tick(zero, "0"));
    return new Axis(title, zero, max, true, all);
  }

  /** From 0 at {@code min} to 1 at {@code max}. What lies outside stops at the edge. */
  public double position(double value) {
    double within = Math.max(min, Math.min(max, value));
    return logarithmic
        ? Math.log(within / min) / Math.log(max / min)
        : (within - min) / (max - min);
  }

  private static List<Tick> thinned(List<Tick> ticks) {
    int stride = 1 + (ticks.size() - 1) / MAX_TICKS;
    return IntStream.range(0, ticks.size())
        .filter(i -> i % stride == 0)
        .mapToObj(ticks::get)
        .toList();
  }
}
