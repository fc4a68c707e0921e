package dev.isobar.study.findings;

import dev.isobar.study.stats.Interval;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One entry's runs at one setting, a replication each.
 *
 * @param index its place in {@link Study#entries}
 */
public record PolicyResults(int index, String label, List<RunSummary> runs) {
  /** Empty if no run has that figure. */
  public Optional<Interval> interval(Metric metric) {
    double[] values = values(metric, this);
    return values.length == 0 ? Optional.empty() : Optional.of(Interval.of(values));
  }

  /** This one minus the other, paired by replication. */
  public Optional<Difference> minus(PolicyResults other, Metric metric) {
    double[] these = values(metric, other);
    return these.length == 0
        ? Optional.empty()
        : Optional.of(Difference.of(metric, these, other.values(metric, this)));
  }

  /** The mean, turned so that less is better, and worst of all if there is none. */
  public double badness(Metric metric) {
    return interval(metric)
        .map(interval -> metric.badness(interval.mean()))
        .orElse(Double.POSITIVE_INFINITY);
  }

  double work() {
    return runs.stream().mapToDouble(RunSummary::work).sum();
  }

  /** Of the replications in which the partner has that figure too. */
  private double[] values(Metric metric, PolicyResults partner) {
    return IntStream.range(0, runs.size())
        .filter(replication -> partner.runs.get(replication).figures().containsKey(metric))
        .mapToObj(replication -> runs.get(replication).figures().get(metric))
        .filter(Objects::nonNull)
        .mapToDouble(Double::doubleValue)
        .toArray();
  }
}
