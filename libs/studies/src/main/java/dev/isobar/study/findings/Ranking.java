package dev.isobar.study.findings;

import static java.util.Comparator.comparing;

import dev.isobar.core.model.BadInput;
import dev.isobar.text.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Entries in order, at one setting or over all of them. Those that meet the goals come first. */
public final class Ranking {
  private final Criteria criteria;
  private final Map<String, String> setting;
  private final List<Round> rounds;
  private final List<PolicyResults> policies;
  private final long comparisons;

  /** A ranking for each workload, by its swept values. Empty if all entries had the same one. */
  private final Map<Map<String, String>, Ranking> byWorkload = new LinkedHashMap<>();

  Ranking(
      Criteria criteria,
      Map<String, String> setting,
      List<Round> rounds,
      List<PolicyResults> unordered,
      long comparisons) {
    this.criteria = criteria;
    this.setting = setting;
    this.rounds = rounds;
    this.comparisons = comparisons;
    Comparator<PolicyResults> order =
        comparing((PolicyResults policy) -> !eligible(policy))
            .thenComparingDouble(criteria::shortfall)
            .thenComparingDouble(policy -> policy.badness(criteria.metric()))
            .thenComparingDouble(policy -> policy.badness(Metric.ENERGY));
    this.policies = unordered.stream().sorted(order).toList();
    Map<Map<String, String>, List<PolicyResults>> groups = new LinkedHashMap<>();
    for (PolicyResults policy : unordered) {
      Map<String, String> workload = new LinkedHashMap<>(policy.setting());
      workload.keySet().removeIf(path -> !changesWork(path));
      Map<String, String> rest = new LinkedHashMap<>(policy.setting());
      rest.keySet().removeAll(workload.keySet());
      groups
          .computeIfAbsent(workload, key -> new ArrayList<>())
          .add(new PolicyResults(policy.index(), policy.label(), rest, policy.runs()));
    }
    if (groups.size() > 1) {
      groups.forEach(
          (workload, group) ->
              byWorkload.put(
                  workload, new Ranking(criteria, Map.of(), rounds, group, comparisons)));
    }
  }

  private static boolean changesWork(String path) {
    return path.matches("(workload|measure|seed)([.\\[].*)?");
  }

  /** The swept values, by path. Empty with no sweep, and for the ranking over all settings. */
  public Map<String, String> setting() {
    return setting;
  }

  public Criteria criteria() {
    return criteria;
  }

  public Metric metric() {
    return criteria.metric();
  }

  public List<Round> rounds() {
    return rounds;
  }

  /** Best first. The first is the best only if it is {@link #eligible}. */
  public List<PolicyResults> policies() {
    return policies;
  }

  /**
   * Empty if no entry meets the goals, or if they were given different work: the least would win.
   */
  public Optional<PolicyResults> best() {
    return Optional.of(policies.get(0)).filter(first -> byWorkload.isEmpty() && eligible(first));
  }

  /** Whether it meets the goals, and has the figure to rank by. */
  public boolean eligible(PolicyResults policy) {
    return criteria.missed(policy).isEmpty() && policy.estimate(metric()).isPresent();
  }

  /** What differences are taken from: the baseline at the first entry's setting, or that entry. */
  public PolicyResults reference() {
    PolicyResults first = policies.get(0);
    return policies.stream()
        .filter(policy -> policy.label().equals(criteria.baseline()))
        .filter(policy -> policy.setting().equals(first.setting()))
        .findFirst()
        .orElse(first);
  }

  /** The results of the entry with this label. */
  public PolicyResults policy(String label) {
    return policies.stream()
        .filter(policy -> policy.label().equals(label))
        .findFirst()
        .orElseThrow(() -> new BadInput("no policy of this study has the label '" + label + "'"));
  }

  /** One minus the other, paired by seed, and corrected for the study's number of comparisons. */
  public Optional<Difference> difference(PolicyResults one, PolicyResults other, Metric figure) {
    return one.minus(other, figure, comparisons);
  }

  /** The one unit in which tables and sentences write this figure, for every entry. */
  public Unit.Multiple multiple(Metric figure) {
    return figure
        .unit()
        .fittingAll(
            policies.stream()
                .flatMap(policy -> policy.estimate(figure).stream())
                .mapToDouble(Estimate::mean)
                .toArray());
  }

  /** Such as "sites.eu.servers = 10"; empty with no sweep. */
  public String title() {
    return Study.title(setting);
  }

  /** The answer in a sentence, and then what it gains and costs. */
  public List<String> conclusions() {
    if (byWorkload.isEmpty()) {
      return new Conclusions(this, this::multiple).sentences();
    }
    List<String> sentences = new ArrayList<>();
    sentences.add("The sweep changes the work, so each workload has its own answer.");
    byWorkload.forEach(
        (workload, ranking) ->
            sentences.add(
                "With "
                    + Study.title(workload)
                    + ": "
                    + new Conclusions(ranking, this::multiple).sentences().get(0)));
    return sentences;
  }
}
