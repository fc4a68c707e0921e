package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.model.BadInput;
import java.util.List;
import org.junit.jupiter.api.Test;

class PowerPoliciesTest {
  private static final String TWO_JOBS =
      """
      sites: [{name: a, servers: 10, power: {server: {idleWatts: 100}, wake: {time: 30s}}}]
      powerPolicy: %s
      measure: {to: 1000s}
      workload: [{jobs: [{cores: 8, duration: 600}, {cores: 16, duration: 200}]}]
      """;

  @Test
  void alwaysOnNeverSleeps() {
    assertThat(PlayedScenario.of(TWO_JOBS, "always-on").result().energyJoules())
        .isEqualTo(10 * 1000 * 100);
  }

  @Test
  void idleTimeoutSleepsEachServerThatLongAfterItsLastJob() {
    double serverSeconds = 7 * 60 + 2 * (200 + 60) + (600 + 60);
    assertThat(
            PlayedScenario.of(TWO_JOBS, "{name: idle-timeout, after: 60s}").result().energyJoules())
        .isCloseTo(serverSeconds * 100, within(1e-6));
  }

  @Test
  void idleTimeoutKeepsItsSpareShareAwake() {
    PlayedScenario run =
        PlayedScenario.of(TWO_JOBS, "{name: idle-timeout, after: 60s, spare: 0.2}");
    assertThat(List.of(run.awake("a", 100), run.awake("a", 400), run.awake("a", 900)))
        .containsExactly(5, 3, 2);
  }

  @Test
  void spareCapacityIsCountedInLinesWhereThoseRunOutFirst() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a, servers: 10, callsPerServer: 5}]
            powerPolicy: {name: idle-timeout, spare: 0.1}
            workload: [{generate: {kind: voip, count: 15, duration: 600}}]
            """);
    assertThat(run.awake("a", 300)).isEqualTo(4);
  }

  @Test
  void palbSleepsServersUntilAQuarterIsUsedAndKeepsOne() {
    PlayedScenario run = PlayedScenario.of(TWO_JOBS, "palb");
    assertThat(run.awake("a", 400)).isEqualTo(4);
    assertThat(run.awake("a", 900)).isEqualTo(1);
  }

  @Test
  void palbWakesAServerAboveThreeQuarters() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a, servers: 4}]
            powerPolicy: palb
            workload: [{jobs: [{arrival: 100, cores: 6, duration: 900}, {arrival: 500, duration: 500}]}]
            """);
    assertThat(run.awake("a", 490)).isEqualTo(1);
    assertThat(run.awake("a", 600)).isEqualTo(2);
  }

  @Test
  void palbRefusesThresholdsInTheWrongOrder() {
    assertThatThrownBy(() -> PlayedScenario.of(TWO_JOBS, "{name: palb, lower: 0.8}"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("must not be above upper");
  }
}
