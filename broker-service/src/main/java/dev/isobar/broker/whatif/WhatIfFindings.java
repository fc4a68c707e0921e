package dev.isobar.broker.whatif;

import dev.isobar.client.PolicyResponse;
import dev.isobar.client.WhatIfResponse;
import dev.isobar.core.model.Federation;
import dev.isobar.core.result.Result;
import dev.isobar.report.HtmlReport;
import dev.isobar.report.JsonReport;
import dev.isobar.study.findings.Estimate;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A study's findings beside what really happened. */
final class WhatIfFindings {
  private static final List<Metric> METERED =
      List.of(Metric.ENERGY, Metric.SITE_ENERGY, Metric.CARBON, Metric.COST, Metric.MESSAGES);
  private static final List<Metric> SHOWN =
      List.of(
          Metric.ENERGY,
          Metric.CARBON,
          Metric.COST,
          Metric.LOST,
          Metric.SETUP,
          Metric.SETUP_P99,
          Metric.BATCH_WAIT,
          Metric.BATCH_WAIT_P99,
          Metric.ENERGY_FLOOR,
          Metric.CARBON_FLOOR);

  /** The live result of the range. Unless it is {@code metered}, it has only the jobs' figures. */
  record Actual(
      Result result,
      Federation federation,
      boolean metered,
      boolean policyChanged,
      boolean federationChanged) {
    @Nullable Double figure(Metric metric) {
      return metered || !METERED.contains(metric) ? metric.in(result, federation) : null;
    }
  }

  private final Candidates candidates;
  private final Actual actual;
  private final WhatIfResponse.Replay replay;
  private final Findings findings;

  WhatIfFindings(Findings study, Candidates candidates, Actual actual, String note) {
    this.candidates = candidates;
    this.actual = actual;
    this.replay =
        new ReplayError(study.overall(), candidates.labelInForce(), actual::figure)
            .report(actual.policyChanged(), actual.federationChanged());
    this.findings =
        new Findings(
            study.study(),
            study.figures(),
            study.overall(),
            study.rankings(),
            Stream.concat(Stream.of(replay.sentence(), note), study.notes().stream()).toList());
  }

  WhatIfResponse.Answer answer(String reportPath) {
    return new WhatIfResponse.Answer(
        figures(actual::figure),
        findings.overall().policies().stream().map(this::entry).toList(),
        findings.answer().map(PolicyResults::label).orElse(null),
        replay,
        JsonMapper.shared().valueToTree(JsonReport.of(findings)),
        reportPath);
  }

  String page() {
    return HtmlReport.pageAlone(findings);
  }

  private WhatIfResponse.Entry entry(PolicyResults policy) {
    return new WhatIfResponse.Entry(
        policy.label(),
        policy.label().equals(replay.label()),
        findings.overall().eligible(policy),
        figures(metric -> policy.estimate(metric).map(Estimate::mean).orElse(null)),
        PolicyResponse.changeTo(candidates.pair(policy.label())));
  }

  private static Map<String, Double> figures(Function<Metric, @Nullable Double> valueOf) {
    Map<String, Double> figures = new LinkedHashMap<>();
    for (Metric metric : SHOWN) {
      Double value = valueOf.apply(metric);
      if (value != null) {
        figures.put(metric.path(), value);
      }
    }
    return figures;
  }
}
