package dev.isobar.broker.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.client.WhatIfResponse.Replay;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.study.compare.Comparison;
import dev.isobar.study.compare.StudyPlan;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.Question;
import dev.isobar.study.findings.Ranking;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplayErrorTest {
  /** Staying at a is 1% cheaper than using both sites. */
  private static final String CALLS =
      """
      sites:
        - {name: a, coresPerProcessor: 2, price: 1, power: {core: {usedWatts: 1}}}
        - {name: b, coresPerProcessor: 2, price: 1.02, power: {core: {usedWatts: 1}}}
      workload:
        - jobs:
            - {kind: voip, arrival: 10, duration: 60, cores: 1, origin: a}
            - {kind: voip, arrival: 20, duration: 60, cores: 1, origin: a}
      """;

  private final Ranking ranking = byCost();

  @Test
  void aLeadThatIsSmallerThanTheErrorInTheRankedFigureIsDoubted() {
    Replay far = against(1.05).report(false, false);
    Replay near = against(1.005).report(false, false);

    assertThat(far.rankedErrorShare()).isCloseTo(0.05, within(1e-9));
    assertThat(far.leadWithinError()).isTrue();
    assertThat(far.sentence())
        .contains("within 0.1% of the real", "5% more than", "lead of local over least-loaded");
    assertThat(near.leadWithinError()).isFalse();
    assertThat(near.sentence()).doesNotContain("lead of");
  }

  @Test
  void eachKindOfChangeIsNamed() {
    assertThat(against(1).report(true, true).sentence())
        .contains("The federation has changed", "The policy was changed");
    assertThat(against(1).report(false, true).sentence()).doesNotContain("policy");
  }

  private ReplayError against(double costOverReal) {
    Map<Metric, Double> real =
        Map.of(
            Metric.ENERGY,
            replayed(Metric.ENERGY),
            Metric.COST,
            replayed(Metric.COST) / costOverReal);
    return new ReplayError(ranking, "least-loaded", real::get);
  }

  private double replayed(Metric metric) {
    return ranking.policy("least-loaded").estimate(metric).orElseThrow().mean();
  }

  private static Ranking byCost() {
    Question question = new Question(Metric.COST, List.of(), "least-loaded");
    StudyPlan plan =
        new Comparison(ScenarioFile.parse(CALLS, Path.of("")).scenario(), PolicyCatalog.installed())
            .policies("local", "least-loaded")
            .seeds(1)
            .question(question)
            .plan();
    return Findings.of(plan.study(), plan.run(step -> {}), question).overall();
  }
}
