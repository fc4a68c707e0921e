package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.result.Result;
import java.util.DoubleSummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under {@code forecast-pack}, work that can wait gives way to work that cannot. */
class ForecastPackUrgentWorkTest {
  /** The cleanest hours are those of the office, from 09:00 to 18:00. */
  private static final String CLEAN_DAYS =
      "[500, 500, 500, 500, 500, 500, 450, 450, 450, 200, 200, 200, 150, 150, 150, 300, 300, 300, 500, 500, 500, 500, 500, 500]";

  private static final String SOLAR =
      """
      sites: [{name: s, count: 2, servers: 12, carbon: %s}]
      policy: {name: forecast-pack, objective: %s}
      measure: {from: 1d, to: 5d}
      workload:
        - generate: {origin: random, until: 4d, ratePerSecond: %s, cores: 4, duration: {distribution: uniform, min: 1h, max: 3h}, deadline: 24h}
        - generate: {origin: random, until: 4d, profile: {weights: [0, 0, 0, 6, 10, 7, 0, 0]}, %s}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0.001 | kind: voip, cores: 0.5, ratePerSecond: 0.06, duration: 5m",
        "0.003 | kind: voip, cores: 0.5, ratePerSecond: 0.06, duration: 5m",
        "0.002 | cores: 4, ratePerSecond: 0.003, duration: {distribution: uniform, min: 10m, max: 30m}, deadline: 45m"
      })
  void jobsThatArePutOffLeaveRoomForTheDaysUrgentWork(double rate, String urgent) {
    Result result = PlayedScenario.of(SOLAR, CLEAN_DAYS, "carbon", rate, urgent).result();
    assertThat(result.calls().blockedShare()).isLessThan(0.005);
    assertThat(result.deadlines().missed()).isZero();
    assertThat(result.carbonGrams())
        .isLessThan(
            PlayedScenario.of(SOLAR, CLEAN_DAYS, "energy", rate, urgent).result().carbonGrams());
  }

  /** The office's site is the cleanest, and its urgent work cannot go to the other. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "160ms | kind: voip, cores: 0.5, ratePerSecond: 0.06, duration: 5m",
        "10ms  | kind: voip, cores: 0.5, ratePerSecond: 0.06, duration: 5m, pinned: true",
        "10ms  | cores: 4, ratePerSecond: 0.004, duration: 10m, deadline: 30m, pinned: true"
      })
  void aSiteKeepsRoomForUrgentWorkThatCannotRunElsewhere(String delay, String urgent) {
    Result result =
        PlayedScenario.of(
                """
                sites: [{name: office, servers: 10, carbon: %s}, {name: other, servers: 20, carbon: 600}]
                network: {delay: %s}
                policy: {name: forecast-pack, objective: carbon}
                measure: {from: 1d, to: 4d}
                workload:
                  - generate: {origin: other, from: 20h, count: 3, every: 1d, bagSize: 80, cores: 2, duration: 3h, deadline: 22h}
                  - generate: {origin: office, until: 4d, profile: {weights: [0, 0, 0, 6, 10, 7, 0, 0]}, %s}
                """,
                CLEAN_DAYS, delay, urgent)
            .result();
    assertThat(result.calls().blockedShare()).isLessThan(0.005);
    assertThat(result.deadlines().missed()).isZero();
  }

  /** With many homes, none has enough calls to see the surge by itself. */
  @Test
  void aSurgeIsFollowedAsFastOnManySitesAsOnFew() {
    String scenario =
        """
        sites: [{name: s, count: %s, servers: %s, power: {server: {idleWatts: 100}, wake: {time: 90s}}}]
        network: {delay: 15ms}
        policy: forecast-pack
        workload:
          - generate: {kind: voip, cores: 1, origin: random, ratePerSecond: 1, until: 80m, duration: 4m}
          - generate: {kind: voip, cores: 1, origin: random, ratePerSecond: 3, from: 1h, until: 80m, duration: 4m}
        """;
    assertThat(PlayedScenario.of(scenario, 60, 4).result().jobs().blocked())
        .isLessThan(2 * PlayedScenario.of(scenario, 2, 120).result().jobs().blocked());
  }

  /** One home has most of the batch work, which is more than the calls leave room for. */
  @Test
  void inAnOverloadNoHomesJobsFallFarBehindTheOthers() {
    Result result =
        PlayedScenario.of(
                """
                sites: [{name: a, servers: 4}, {name: b, servers: 4}]
                policy: forecast-pack
                workload:
                  - generate: {kind: voip, cores: 0.5, origin: random, until: 14h, ratePerSecond: 0.2, duration: 5m}
                  - generate: {origin: a, group: a, until: 6h, ratePerSecond: 0.03, cores: 2, duration: 10m}
                  - generate: {origin: b, group: b, until: 6h, ratePerSecond: 0.01, cores: 2, duration: 10m}
                """)
            .result();
    assertThat(result.batch().waitSeconds().mean()).isGreaterThan(3600);
    DoubleSummaryStatistics flows =
        result.groups().stream().mapToDouble(Result.Share::meanFlowSeconds).summaryStatistics();
    assertThat(flows.getMax()).isLessThan(2 * flows.getMin());
  }
}
