package dev.isobar.study.findings;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.isobar.core.model.BadInput;
import dev.isobar.study.stats.Interval;
import dev.isobar.text.Unit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entries at one setting, best first.
 *
 * @param reference what differences are taken from: the baseline, or else the best
 */
public record Ranking(
    Map<String, String> setting,
    Metric metric,
    List<Round> rounds,
    List<PolicyResults> policies,
    PolicyResults reference) {

  static Ranking of(Study study, List<Round> rounds, Metric metric, @Nullable String baseline) {
    List<PolicyResults> policies =
        IntStream.range(0, study.entries().size())
            .mapToObj(
                index ->
                    new PolicyResults(
                        index,
                        study.entries().get(index).label(),
                        rounds.stream().map(round -> round.runs().get(index)).toList()))
            .sorted(
                comparingDouble((PolicyResults policy) -> policy.badness(metric))
                    .thenComparingDouble(policy -> policy.badness(Metric.ENERGY)))
            .toList();
    PolicyResults reference =
        policies.stream()
            .filter(policy -> policy.label().equals(baseline))
            .findFirst()
            .orElse(policies.get(0));
    return new Ranking(
        study.settings().get(rounds.get(0).setting()), metric, rounds, policies, reference);
  }

  /** The results of the entry with this label. */
  public PolicyResults policy(String label) {
    return policies.stream()
        .filter(policy -> policy.label().equals(label))
        .findFirst()
        .orElseThrow(() -> new BadInput("no policy of this study has the label '" + label + "'"));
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
        policies.stream().sorted(comparingDouble(policy -> policy.badness(figure))).toList();
    return sorted.stream()
        .filter(other -> other.minus(sorted.get(0), figure).filter(Difference::tie).isPresent())
        .toList();
  }

  /** One multiple for all the means of a figure, so that a column of them compares at a glance. */
  public Unit.Multiple multiple(Metric figure) {
    double[] means =
        policies.stream()
            .flatMap(policy -> policy.interval(figure).stream())
            .mapToDouble(Interval::mean)
            .filter(mean -> mean > 0)
            .sorted()
            .toArray();
    return figure.unit().fitting(means.length == 0 ? 0 : means[(means.length - 1) / 2]);
  }

  /** The ranking in a few sentences. */
  public List<String> conclusions() {
    return new Conclusions(this).sentences();
  }
}
