package dev.isobar.study.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * The mean of independent samples, with its 95% Student interval.
 *
 * @param halfWidth null for a single sample, which says nothing of the noise
 */
public record Interval(double mean, @Nullable Double halfWidth, int samples) {
  private record Quantile(int degrees, long comparisons) {}

  /** Each takes a search to find, and a report needs thousands. */
  private static final Map<Quantile, Double> QUANTILES = new ConcurrentHashMap<>();

  public static Interval of(double... samples) {
    int count = samples.length;
    if (count == 0) {
      throw new IllegalArgumentException("an interval needs a sample");
    }
    // Summing offsets keeps the mean of equal samples exact, and their interval empty.
    double mean = samples[0] + Arrays.stream(samples).map(x -> x - samples[0]).sum() / count;
    if (count == 1) {
      return new Interval(mean, null, 1);
    }
    double squares = Arrays.stream(samples).map(x -> (x - mean) * (x - mean)).sum();
    return new Interval(mean, halfWidth(squares, count), count);
  }

  /** From the sum of the samples' squared distances to their mean. */
  static double halfWidth(double squares, int count) {
    return quantile(count, 1) * Math.sqrt(squares / (count - 1) / count);
  }

  private static double quantile(int count, long comparisons) {
    return QUANTILES.computeIfAbsent(
        new Quantile(count - 1, comparisons),
        key ->
            TDistribution.of(key.degrees()).inverseCumulativeProbability(1 - 0.025 / comparisons));
  }

  public static <T> Interval of(List<T> runs, ToDoubleFunction<? super T> figure) {
    return of(runs.stream().mapToDouble(figure).toArray());
  }

  /** Of {@code these[i] - those[i]}, where each pair met the same workload. */
  public static Interval ofDifferences(double[] these, double[] those) {
    if (these.length != those.length) {
      throw new IllegalArgumentException(these.length + " samples cannot pair " + those.length);
    }
    return of(IntStream.range(0, these.length).mapToDouble(i -> these[i] - those[i]).toArray());
  }

  /** Widened so that this many such intervals all hold together at 95% (Bonferroni). */
  public Interval oneOf(long comparisons) {
    return halfWidth == null
        ? this
        : new Interval(
            mean, halfWidth * quantile(samples, comparisons) / quantile(samples, 1), samples);
  }

  /** Minus infinity for a single sample. */
  public double low() {
    return halfWidth == null ? Double.NEGATIVE_INFINITY : mean - halfWidth;
  }

  /** Infinity for a single sample. */
  public double high() {
    return halfWidth == null ? Double.POSITIVE_INFINITY : mean + halfWidth;
  }

  /** A difference whose interval contains 0 may be only noise. */
  public boolean contains(double value) {
    return low() <= value && value <= high();
  }
}
