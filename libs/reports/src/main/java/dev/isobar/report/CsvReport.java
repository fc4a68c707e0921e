package dev.isobar.report;

import dev.isobar.core.model.Labels;
import dev.isobar.core.result.Result;
import dev.isobar.study.findings.Difference;
import dev.isobar.study.findings.Estimate;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.findings.Round;
import dev.isobar.study.findings.RunSummary;
import dev.isobar.text.Csv;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tidy tables, a row for each observation. Each row starts with its setting and entry. */
final class CsvReport {
  /** Takes the cells that follow a row's setting and entry. */
  @FunctionalInterface
  private interface Rows {
    void add(@Nullable Object... cells);
  }

  @FunctionalInterface
  private interface RowSource {
    void fill(Ranking ranking, PolicyResults policy, Rows rows);
  }

  private final Findings findings;
  private final Path folder;
  private final List<Metric> metrics;
  private final List<String> counters;

  private CsvReport(Findings findings, Path folder) {
    this.findings = findings;
    this.folder = folder;
    this.metrics = findings.figures().available();
    this.counters =
        findings.rankings().stream()
            .flatMap(ranking -> ranking.rounds().stream())
            .flatMap(round -> round.runs().stream())
            .flatMap(run -> run.counters().keySet().stream())
            .distinct()
            .sorted()
            .toList();
  }

  static void write(Findings findings, Path folder) {
    CsvReport report = new CsvReport(findings, folder);
    report.table(CsvTable.RUNS, report.figureColumns(), report::runs);
    report.table(CsvTable.SUMMARY, List.of(), report::summary);
    report.table(CsvTable.DIFFERENCES, List.of(), report::differences);
    report.table(CsvTable.SITES, List.of(), CsvReport::sites);
    report.table(CsvTable.TIMELINE, List.of(), CsvReport::timeline);
  }

  private void table(CsvTable table, List<String> furtherColumns, RowSource source) {
    List<String> headings = new ArrayList<>();
    findings.study().sweptPaths().forEach(path -> headings.add("sweep." + path));
    headings.addAll(table.columns());
    headings.addAll(furtherColumns);
    try (Csv csv = new Csv(folder.resolve(table.file()), headings)) {
      for (Ranking ranking : findings.rankings()) {
        for (PolicyResults policy : ranking.policies()) {
          List<Object> keys =
              Stream.concat(
                      ranking.setting().values().stream().map(CsvReport::sweptValue),
                      Stream.of(policy.label()))
                  .toList();
          source.fill(
              ranking,
              policy,
              cells -> csv.row(Stream.concat(keys.stream(), Arrays.stream(cells)).toArray()));
        }
      }
    }
  }

  /** As text, a negative number would be guarded like a formula. */
  private static Object sweptValue(String value) {
    return value.matches("-\\d+(\\.\\d+)?") ? new BigDecimal(value) : value;
  }

  private List<String> figureColumns() {
    List<String> columns = new ArrayList<>();
    metrics.forEach(metric -> columns.add(metric.path()));
    counters.forEach(counter -> columns.add("counters." + counter));
    return columns;
  }

  private void runs(Ranking ranking, PolicyResults policy, Rows rows) {
    for (Round round : ranking.rounds()) {
      RunSummary run = round.runs().get(policy.index());
      List<@Nullable Object> cells =
          new ArrayList<>(
              List.of(
                  findings.study().scenario(),
                  findings.study().version(),
                  run.policy(),
                  run.powerPolicy(),
                  round.replication() + 1,
                  round.seed(),
                  run.meteredSeconds(),
                  run.offeredLoad()));
      metrics.forEach(metric -> cells.add(run.figures().get(metric)));
      counters.forEach(counter -> cells.add(run.counters().get(counter)));
      rows.add(cells.toArray());
    }
  }

  private void summary(Ranking ranking, PolicyResults policy, Rows rows) {
    for (Metric metric : metrics) {
      policy
          .estimate(metric)
          .ifPresent(one -> rows.add(metric.path(), one.mean(), one.low(), one.high(), one.runs()));
    }
  }

  private void differences(Ranking ranking, PolicyResults policy, Rows rows) {
    for (PolicyResults other : ranking.policies()) {
      for (Metric metric : metrics) {
        Difference difference = ranking.difference(policy, other, metric).orElse(null);
        if (difference != null && other.index() != policy.index()) {
          Estimate size = difference.size();
          rows.add(
              other.label(),
              metric.path(),
              size.mean(),
              size.low(),
              size.high(),
              size.runs(),
              Labels.of(difference.verdict()));
        }
      }
    }
  }

  private static void sites(Ranking ranking, PolicyResults policy, Rows rows) {
    for (Round round : ranking.rounds()) {
      for (Result.SiteResult site : round.runs().get(policy.index()).sites()) {
        rows.add(
            round.replication() + 1,
            site.name(),
            site.completed(),
            site.utilization(),
            site.energyJoules(),
            site.carbonGrams(),
            site.electricityCost());
      }
    }
  }

  private static void timeline(Ranking ranking, PolicyResults policy, Rows rows) {
    for (RunSummary.Sample sample : policy.runs().get(0).timeline()) {
      rows.add(sample.seconds(), sample.watts(), sample.busyShare(), sample.waitingJobs());
    }
  }
}
