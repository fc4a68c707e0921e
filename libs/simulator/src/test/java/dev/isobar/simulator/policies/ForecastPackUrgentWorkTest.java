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
  private static final String SOLAR =
      """
      sites: [{name: s, count: 2, servers: 12, carbon: [500, 500, 500, 500, 500, 500, 450, 450, 450, 200, 200, 200, 150, 150, 150, 300, 300, 300, 500, 500, 500, 500, 500, 500]}]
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
    Result result = PlayedScenario.of(SOLAR, "carbon", rate, urgent).result();
    assertThat(result.calls().blockedShare()).isLessThan(0.005);
    assertThat(result.deadlines().missed()).isZero();
    assertThat(result.carbonGrams())
        .isLessThan(PlayedScenario.of(SOLAR, "energy", rate, urgent).result().carbonGrams());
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
