package dev.isobar.report;

import dev.isobar.core.model.Labels;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.findings.Round;
import dev.isobar.study.findings.Study;
import dev.isobar.study.stats.Interval;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The findings in the form that {@code compare --json} prints. */
public record JsonReport(
    String scenario,
    String version,
    String replicatedOver,
    String rankedBy,
    List<RankedSetting> settings,
    List<String> notes) {

  /** One combination of swept values. Its ranking has the best first. */
  public record RankedSetting(
      Map<String, String> sweep,
      List<Long> seeds,
      List<Double> meteredSeconds,
      String reference,
      List<String> conclusions,
      List<Entry> ranking) {}

  /** Differences are this entry minus the reference. */
  public record Entry(
      String label,
      String policy,
      String powerPolicy,
      Map<String, Estimate> metrics,
      Map<String, PairedDifference> differences) {}

  /** The ends of the 95% interval are null for a single run. */
  public record Estimate(double mean, @Nullable Double low, @Nullable Double high, int runs) {
    static Estimate of(Interval interval) {
      return interval.halfWidth() == null
          ? new Estimate(interval.mean(), null, null, interval.samples())
          : new Estimate(interval.mean(), interval.low(), interval.high(), interval.samples());
    }
  }

  /** The verdict is the label of a {@code Difference.Verdict}. */
  public record PairedDifference(
      double mean, @Nullable Double low, @Nullable Double high, String verdict) {}

  public static JsonReport of(Findings findings) {
    Study study = findings.study();
    return new JsonReport(
        study.scenario(),
        study.version(),
        study.windows() ? "windows" : "seeds",
        findings.rankedBy().path(),
        findings.rankings().stream().map(JsonReport::setting).toList(),
        findings.notes());
  }

  private static RankedSetting setting(Ranking ranking) {
    return new RankedSetting(
        ranking.setting(),
        ranking.rounds().stream().map(Round::seed).toList(),
        ranking.rounds().stream().map(Round::meteredSeconds).toList(),
        ranking.reference().label(),
        ranking.conclusions(),
        ranking.policies().stream().map(one -> entry(one, ranking.reference())).toList());
  }

  private static Entry entry(PolicyResults policy, PolicyResults reference) {
    Map<String, Estimate> metrics = new LinkedHashMap<>();
    Map<String, PairedDifference> differences = new LinkedHashMap<>();
    for (Metric metric : Metric.values()) {
      policy.interval(metric).ifPresent(found -> metrics.put(metric.path(), Estimate.of(found)));
      policy
          .minus(reference, metric)
          .ifPresent(
              found -> {
                Estimate size = Estimate.of(found.interval());
                differences.put(
                    metric.path(),
                    new PairedDifference(
                        size.mean(), size.low(), size.high(), Labels.of(found.verdict())));
              });
    }
    return new Entry(
        policy.label(),
        policy.runs().get(0).policy(),
        policy.runs().get(0).powerPolicy(),
        metrics,
        differences);
  }
}
