package dev.isobar.report;

import dev.isobar.core.model.Labels;
import dev.isobar.study.findings.Difference;
import dev.isobar.study.findings.Estimate;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Goal;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.findings.Round;
import dev.isobar.study.findings.RunSummary;
import dev.isobar.study.findings.Study;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The findings in the form that {@code compare --json} prints.
 *
 * @param answer null if no entry meets the goals
 */
public record JsonReport(
    String scenario,
    String version,
    String replicatedOver,
    String rankedBy,
    List<Limit> goals,
    @Nullable Answer answer,
    List<String> conclusions,
    List<RankedSetting> settings,
    List<String> notes) {

  /** A goal. One that was not {@code stated} is a default on service. */
  public record Limit(String metric, String relation, double limit, boolean stated) {}

  /** The best entry and setting, with its mean of the figure that ranks. */
  public record Answer(String label, Map<String, String> sweep, double value) {}

  /**
   * One combination of swept values. Its ranking has those that meet the goals first.
   *
   * @param meteredSeconds of the longest run on each seed
   */
  public record RankedSetting(
      Map<String, String> sweep,
      List<Long> seeds,
      List<Double> meteredSeconds,
      String reference,
      List<String> conclusions,
      List<Entry> ranking) {}

  /**
   * Differences are this entry minus the reference.
   *
   * @param missedGoals the figures on which it misses one
   */
  public record Entry(
      String label,
      String policy,
      String powerPolicy,
      boolean meetsGoals,
      List<String> missedGoals,
      Map<String, Estimate> metrics,
      Map<String, PairedDifference> differences) {}

  /** The verdict is the label of a {@code Difference.Verdict}. */
  public record PairedDifference(
      double mean, @Nullable Double low, @Nullable Double high, String verdict) {
    static PairedDifference of(Difference difference) {
      Estimate size = difference.size();
      return new PairedDifference(
          size.mean(), size.low(), size.high(), Labels.of(difference.verdict()));
    }
  }

  public static JsonReport of(Findings findings) {
    Study study = findings.study();
    List<Goal> stated = findings.criteria().stated();
    return new JsonReport(
        study.scenario(),
        study.version(),
        "seeds",
        findings.rankedBy().path(),
        findings.criteria().goals().stream()
            .map(
                goal ->
                    new Limit(
                        goal.metric().path(), goal.relation(), goal.limit(), stated.contains(goal)))
            .toList(),
        findings.answer().map(best -> answer(best, findings.rankedBy())).orElse(null),
        findings.conclusions(),
        findings.rankings().stream().map(JsonReport::setting).toList(),
        findings.notes());
  }

  private static Answer answer(PolicyResults best, Metric metric) {
    return new Answer(best.label(), best.setting(), best.estimate(metric).orElseThrow().mean());
  }

  private static RankedSetting setting(Ranking ranking) {
    return new RankedSetting(
        ranking.setting(),
        ranking.rounds().stream().map(Round::seed).toList(),
        ranking.rounds().stream().map(JsonReport::longestRun).toList(),
        ranking.reference().label(),
        ranking.conclusions(),
        ranking.policies().stream().map(one -> entry(ranking, one)).toList());
  }

  private static double longestRun(Round round) {
    return round.runs().stream().mapToDouble(RunSummary::meteredSeconds).max().orElseThrow();
  }

  private static Entry entry(Ranking ranking, PolicyResults policy) {
    Map<String, Estimate> metrics = new LinkedHashMap<>();
    Map<String, PairedDifference> differences = new LinkedHashMap<>();
    for (Metric metric : Metric.values()) {
      policy.estimate(metric).ifPresent(found -> metrics.put(metric.path(), found));
      ranking
          .difference(policy, ranking.reference(), metric)
          .ifPresent(found -> differences.put(metric.path(), PairedDifference.of(found)));
    }
    List<String> missed =
        ranking.criteria().missed(policy).stream().map(goal -> goal.metric().path()).toList();
    return new Entry(
        policy.label(),
        policy.runs().get(0).policy(),
        policy.runs().get(0).powerPolicy(),
        missed.isEmpty(),
        missed,
        metrics,
        differences);
  }
}
