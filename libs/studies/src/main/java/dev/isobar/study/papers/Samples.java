package dev.isobar.study.papers;

import dev.isobar.core.result.Result;
import dev.isobar.study.stats.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One figure, with a value for each seed. */
final class Samples {
  private final double[] values;

  private Samples(double[] values) {
    this.values = values;
  }

  static <T> Samples of(List<T> runs, ToDoubleFunction<T> figure) {
    return new Samples(runs.stream().mapToDouble(figure).toArray());
  }

  /** The mean over a run's groups of jobs. */
  static Samples ofGroups(List<Result> results, ToDoubleFunction<Result.Share> figure) {
    return of(
        results, result -> result.groups().stream().mapToDouble(figure).average().orElseThrow());
  }

  /** Seed by seed. */
  static Samples mean(List<Samples> figures) {
    return new Samples(
        IntStream.range(0, figures.get(0).values.length)
            .mapToDouble(
                seed ->
                    figures.stream().mapToDouble(figure -> figure.values[seed]).sum()
                        / figures.size())
            .toArray());
  }

  /** By what percentage this is below {@code baseline}, seed by seed. */
  Samples savingOver(Samples baseline) {
    return paired(baseline, (ours, theirs) -> 100 * (1 - ours / theirs));
  }

  Samples minus(Samples other) {
    return paired(other, (ours, theirs) -> ours - theirs);
  }

  double max() {
    return Arrays.stream(values).max().orElseThrow();
  }

  Interval interval() {
    return Interval.of(values);
  }

  private Samples paired(Samples other, DoubleBinaryOperator operator) {
    return new Samples(
        IntStream.range(0, values.length)
            .mapToDouble(seed -> operator.applyAsDouble(values[seed], other.values[seed]))
            .toArray());
  }
}
