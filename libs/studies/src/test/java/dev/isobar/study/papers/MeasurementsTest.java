package dev.isobar.study.papers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.scenario.file.ScenarioFile;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeasurementsTest {
  @Test
  void theWorkedExampleFallsFrom81To78() {
    CrossSiteMessages messages =
        CrossSiteMessages.measure(ExperimentRunner.file("csp-example.yaml").scenario());
    assertThat(List.of(messages.before(), messages.cost(20))).containsExactly(81.0, 78.0);
  }

  @Test
  void reliefIsJudgedByTheTruthSoAPolicyThatNeverAsksScoresLow() {
    ScenarioFile file =
        ExperimentRunner.file("cam-sage.yaml")
            .with("sites.*.count", "3")
            .with("workload.plain.generate.ratePerSecond", "0.3");
    assertThat(OverloadRelief.measure(file.scenario()).percentRelieved()).isGreaterThan(95);
    assertThat(OverloadRelief.measure(file.with("policy.rounds", "0").scenario()).percentRelieved())
        .isLessThan(50);
  }
}
