package dev.isobar.cli.report;

import dev.isobar.cli.compare.findings.Findings;
import dev.isobar.cli.compare.findings.Metric;
import dev.isobar.cli.compare.findings.PolicyResults;
import dev.isobar.cli.compare.findings.Ranking;
import dev.isobar.cli.compare.findings.Round;
import dev.isobar.cli.compare.findings.Study;
import dev.isobar.cli.stats.Interval;
import dev.isobar.core.model.Labels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code --json} prints. */
public record JsonReport(
    String scenario,
    String version,
    String replicatedOver,
    String rankedBy,
    List<Setting> settings,
    List<String> notes) {

  /** One combination of swept values. Its ranking has the best first. */
  public record Setting(
      Map<String, String> sweep,
      List<Long> seeds,
      List<Double> meteredSeconds,
      String reference,
      List<String> conclusions,
      List<Entry> ranking) {}

  /** Differences are this contender minus the reference. */
  public record Entry(
      String label,
      String policy,
      String powerPolicy,
      Map<String, Estimate> metrics,
      Map<String, Contrast> differences) {}

  /** The ends of the 95% interval are null for a single run. */
  public record Estimate(double mean, @Nullable Double low, @Nullable Double high, int runs) {
    static Estimate of(Interval interval) {
      return interval.halfWidth() == null
          ? new Estimate(interval.mean(), null, null, interval.samples())
          : new Estimate(interval.mean(), interval.low(), interval.high(), interval.samples());
    }
  }

  /** The verdict is the label of a {@code Difference.Verdict}. */
  public record Contrast(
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

  private static Setting setting(Ranking ranking) {
    return new Setting(
        ranking.setting(),
        ranking.rounds().stream().map(Round::seed).toList(),
        ranking.rounds().stream().map(Round::meteredSeconds).toList(),
        ranking.reference().label(),
        ranking.conclusions(),
        ranking.standings().stream().map(one -> entry(one, ranking.reference())).toList());
  }

  private static Entry entry(PolicyResults standing, PolicyResults reference) {
    Map<String, Estimate> metrics = new LinkedHashMap<>();
    Map<String, Contrast> differences = new LinkedHashMap<>();
    for (Metric metric : Metric.values()) {
      standing.interval(metric).ifPresent(found -> metrics.put(metric.path(), Estimate.of(found)));
      standing
          .minus(reference, metric)
          .ifPresent(
              found -> {
                Estimate size = Estimate.of(found.interval());
                differences.put(
                    metric.path(),
                    new Contrast(size.mean(), size.low(), size.high(), Labels.of(found.verdict())));
              });
    }
    return new Entry(
        standing.label(),
        standing.runs().get(0).policy(),
        standing.runs().get(0).powerPolicy(),
        metrics,
        differences);
  }
}
