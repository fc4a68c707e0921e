package dev.isobar.study.findings;

import dev.isobar.study.stats.Interval;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One entry's runs at one setting, a seed each.
 *
 * @param index its place in {@link Study#entries}
 * @param setting the swept values, by path
 */
public record PolicyResults(
    int index, String label, Map<String, String> setting, List<RunSummary> runs) {

  /** A figure's mean, with a 95% interval. Empty if no run has it, or one could not know it. */
  public Optional<Estimate> estimate(Metric metric) {
    double[] values = values(metric, this);
    return values.length == 0
        ? Optional.empty()
        : Optional.of(Estimate.of(Interval.of(values), metric.min(), metric.max()));
  }

  /** The mean, turned so that less is better, and worst of all if there is none. */
  public double badness(Metric metric) {
    return estimate(metric)
        .map(estimate -> metric.badness(estimate.mean()))
        .orElse(Double.POSITIVE_INFINITY);
  }

  /** Whether both are the same entry at the same setting. */
  public boolean is(PolicyResults other) {
    return index == other.index && setting.equals(other.setting);
  }

  /** Such as "local at sites.eu.servers = 10". */
  public String name() {
    return setting.isEmpty() ? label : label + " at " + Study.title(setting);
  }

  /** This one minus the other, paired by seed, as one of so many comparisons. */
  Optional<Difference> minus(PolicyResults other, Metric metric, long comparisons) {
    double[] these = values(metric, other);
    return these.length == 0
        ? Optional.empty()
        : Optional.of(Difference.of(metric, these, other.values(metric, this), comparisons));
  }

  /** Of the seeds on which the partner has that figure too. */
  private double[] values(Metric metric, PolicyResults partner) {
    if (unknown(metric) || partner.unknown(metric)) {
      return new double[0];
    }
    return IntStream.range(0, runs.size())
        .filter(replication -> partner.runs.get(replication).figures().containsKey(metric))
        .mapToObj(replication -> runs.get(replication).figures().get(metric))
        .filter(Objects::nonNull)
        .mapToDouble(Double::doubleValue)
        .toArray();
  }

  private boolean unknown(Metric metric) {
    return runs.stream().anyMatch(run -> run.unknown().containsKey(metric));
  }
}
