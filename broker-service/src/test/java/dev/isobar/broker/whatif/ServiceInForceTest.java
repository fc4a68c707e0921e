package dev.isobar.broker.whatif;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.study.compare.Comparison;
import dev.isobar.study.compare.StudyPlan;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Question;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ServiceInForceTest {
  /** Site a has room for one of two calls, and b draws far more for the other. */
  private static final String CALLS =
      """
      sites:
        - {name: a, coresPerProcessor: 1, power: {core: {usedWatts: 1}}}
        - {name: b, coresPerProcessor: 1, power: {core: {usedWatts: 100}}}
      workload:
        - jobs:
            - {kind: voip, arrival: 10, duration: 60, cores: 1, origin: a}
            - {kind: voip, arrival: 20, duration: 60, cores: 1, origin: a}
      """;

  @Test
  void noPolicyIsBestThatLosesMoreCallsThanTheOneInForce() {
    assertThat(best(CALLS, "least-loaded")).isEqualTo("least-loaded");
    assertThat(best(CALLS, "local")).isEqualTo("local");
  }

  @Test
  void aJobThatNoPolicyCanRunLeavesAWinner() {
    assertThat(best(CALLS + "      - {arrival: 30, duration: 60, cores: 8}\n", "least-loaded"))
        .isEqualTo("least-loaded");
  }

  private static String best(String yaml, String inForce) {
    Question question = new Question(Metric.ENERGY, List.of(), inForce);
    StudyPlan plan =
        new Comparison(ScenarioFile.parse(yaml, Path.of("")).scenario(), PolicyCatalog.installed())
            .policies("local", "least-loaded")
            .seeds(1)
            .question(question)
            .plan();
    Findings findings = ServiceInForce.rank(plan.study(), plan.run(step -> {}), question);
    return findings.answer().map(PolicyResults::label).orElse("none");
  }
}
