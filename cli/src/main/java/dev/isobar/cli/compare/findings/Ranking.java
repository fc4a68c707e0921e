package dev.isobar.cli.compare.findings;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.isobar.cli.stats.Interval;
import dev.isobar.text.Unit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The contenders at one setting, best first.
 *
 * @param reference what differences are taken from: the baseline, or else the best
 */
public record Ranking(
    Map<String, String> setting,
    Metric metric,
    List<Round> rounds,
    List<PolicyResults> standings,
    PolicyResults reference) {

  static Ranking of(Study study, List<Round> rounds, Metric metric, @Nullable String baseline) {
    List<PolicyResults> standings =
        IntStream.range(0, study.contenders().size())
            .mapToObj(
                index ->
                    new PolicyResults(
                        index,
                        study.contenders().get(index).label(),
                        rounds.stream().map(round -> round.runs().get(index)).toList()))
            .sorted(
                comparingDouble((PolicyResults standing) -> standing.badness(metric))
                    .thenComparingDouble(standing -> standing.badness(Metric.ENERGY)))
            .toList();
    PolicyResults reference =
        standings.stream()
            .filter(standing -> standing.label().equals(baseline))
            .findFirst()
            .orElse(standings.get(0));
    return new Ranking(
        study.settings().get(rounds.get(0).setting()), metric, rounds, standings, reference);
  }

  /** Such as "sites.eu.servers = 10"; empty with no sweep. */
  public String title() {
    return setting.entrySet().stream()
        .map(swept -> swept.getKey() + " = " + swept.getValue())
        .collect(joining(", "));
  }

  /** The best on a figure, and then those that the runs cannot tell from it. */
  public List<PolicyResults> leaders(Metric figure) {
    List<PolicyResults> sorted =
        standings.stream().sorted(comparingDouble(standing -> standing.badness(figure))).toList();
    return sorted.stream()
        .filter(other -> other.minus(sorted.get(0), figure).filter(Difference::tie).isPresent())
        .toList();
  }

  /** One multiple for all the means of a figure, so that a column of them compares at a glance. */
  public Unit.Multiple multiple(Metric figure) {
    double[] means =
        standings.stream()
            .flatMap(standing -> standing.interval(figure).stream())
            .mapToDouble(Interval::mean)
            .filter(mean -> mean > 0)
            .sorted()
            .toArray();
    return figure.unit().fitting(means.length == 0 ? 0 : means[(means.length - 1) / 2]);
  }

  /** What a reader in a hurry should know, in a few sentences. */
  public List<String> conclusions() {
    return new Conclusions(this).sentences();
  }
}
