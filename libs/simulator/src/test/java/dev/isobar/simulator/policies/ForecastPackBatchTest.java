package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.Cores;
import dev.isobar.core.result.Result;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How {@code forecast-pack} moves batch jobs, and puts them off. */
class ForecastPackBatchTest {
  /** The fourth hour is the cleanest, and the third the next. */
  private static final String ONE_SITE =
      """
      sites: [{name: s, %s: [500, 600, 200, 100, 700, 700, 700, 700]}]
      policy: {name: forecast-pack, objective: %s}
      forecast: {error: 0}
      workload: [{generate: {%s}}]
      %s
      """;

  /** From the second hour on, b is the cleaner. */
  private static final String TWO_SITES =
      """
      sites:
        - {name: a, servers: 2, carbon: [100, 500, 500, 500, 500, 500, 500, 500]}
        - {name: b, servers: 2, carbon: %s}
      policy: {name: forecast-pack, objective: carbon}
      forecast: {error: 0}
      migration: {time: 5m}
      workload: [{jobs: [{id: job, %s}]}]
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "carbon           | carbon | duration: 1h, deadline: 8h   |                                  | 10800",
        "electricityPrice | cost   | duration: 1h, deadline: 8h   |                                  | 10800",
        "carbon           | carbon | duration: 2h, deadline: 8h   |                                  | 7200",
        "carbon           | carbon | duration: 1h, deadline: 2h   |                                  | 0",
        "carbon           | carbon | duration: 1h                 |                                  | 0",
        "carbon           | energy | duration: 1h, deadline: 8h   |                                  | 0",
        "carbon           | carbon | duration: 1h, deadline: 8h   | overflow: {clouds: [{name: c}]}  | 0"
      })
  void aJobStartsAtTheBestTimeThatItsDeadlineAllows(
      String rate, String objective, String job, String more, double start) {
    Result result =
        PlayedScenario.of(ONE_SITE, rate, objective, "count: 1, " + job, more == null ? "" : more)
            .result();
    assertThat(result.waitSeconds().max()).isEqualTo(start);
    assertThat(result.deadlines().missedShare()).isZero();
  }

  @Test
  void jobsThatOverfillTheCleanestHourTakeTheNextBest() {
    PlayedScenario run =
        PlayedScenario.of(
            ONE_SITE, "carbon", "carbon", "count: 72, duration: 10m, deadline: 8h", "");
    assertThat(run.load("s", 7190).used()).isZero();
    assertThat(run.load("s", 7500).used()).isEqualTo(8 * Cores.ONE);
    assertThat(run.result().makespanSeconds()).isLessThan(4 * 3600);
  }

  /**
   * The site is loaded to 55 to 90%, and its power grows ever cleaner, which tempts jobs to wait.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "count: 430, duration: 1h, deadline: 30h",
        "count: 100, duration: 4h, deadline: 30h",
        "count: 100, duration: 4h, deadline: 30h, pinned: true",
        "count: 20, cores: 12, duration: 1h, deadline: 24h",
        "ratePerSecond: 0.0035, until: 3d, duration: 1h, deadline: 12h",
        "ratePerSecond: 0.002, until: 3d, cores: {distribution: choice, values: [1, 1, 4]}, duration: {distribution: exponential, mean: 50m, max: 4h}, deadline: 24h",
        "ratePerSecond: 0.001, until: 5d, cores: {distribution: choice, values: [1, 2, 8]}, duration: {distribution: exponential, mean: 40m, max: 4h}, deadline: 18h"
      })
  void puttingOffMissesNoDeadlineThatStartingAtOnceWouldMeet(String jobs) {
    String scenario =
        """
        sites: [{name: s, servers: 2, carbon: %s}]
        policy: %s
        workload: [{generate: {%s}}]
        seed: %s
        """;
    List<Integer> falling = IntStream.range(0, 200).mapToObj(hour -> 1000 - 5 * hour).toList();
    for (int seed = 1; seed <= 5; seed++) {
      Result atOnce = PlayedScenario.of(scenario, falling, "local", jobs, seed).result();
      Result putOff =
          PlayedScenario.of(
                  scenario, falling, "{name: forecast-pack, objective: carbon}", jobs, seed)
              .result();
      assertThat(atOnce.deadlines().missedShare()).isZero();
      assertThat(putOff.deadlines().missedShare()).as("seed %d", seed).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "300                                        | duration: 5h               | b",
        "300                                        | duration: 65m              | a",
        "499                                        | duration: 5h               | a",
        "[300, 480, 900, 900, 900, 900, 900, 900]   | duration: 5h               | a",
        "300                                        | duration: 5h, pinned: true | a",
        "300                                        | duration: 5h, deadline: 302m | a"
      })
  void aRunningJobMovesOnlyIfThatSavesMoreThanItCosts(String carbon, String job, String endsOn) {
    PlayedScenario run = PlayedScenario.of(TWO_SITES, carbon, job);
    assertThat(run.site("job")).isEqualTo(endsOn);
    assertThat(run.result().migrations()).isEqualTo(endsOn.equals("b") ? 1 : 0);
  }

  @Test
  void longJobsThatAreLeftScatteredAreGatheredOnOneServer() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, servers: 4}]
            policy: forecast-pack
            migration: {time: 1m}
            workload:
              - generate: {count: 4, every: 2s, duration: 3h}
              - generate: {count: 4, every: 2s, from: 1s, cores: 7, duration: 10m}
            """);
    assertThat(run.load("s", 300).busyServers()).isEqualTo(4);
    assertThat(run.awake("s", 1200)).isOne();
  }

  @Test
  void jobsThatWaitForASiteThatIsThenLostRunElsewhereInTime() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites:
              - {name: clean, servers: 4, carbon: [600, 600, 600, 600, 600, 50, 600, 600]}
              - {name: other, carbon: 500}
            policy: {name: forecast-pack, objective: carbon}
            workload: [{generate: {origin: other, count: 120, duration: 10m, deadline: 390m}}]
            faults: [{at: 1h, crash: clean}]
            """);
    assertThat(run.completedBySite()).containsExactly(0L, 120L);
    assertThat(run.result().deadlines().missedShare()).isZero();
  }

  @Test
  void aLongJobOnALightlyLoadedSiteUsesAllOfItsSlack() {
    List<Integer> falling = IntStream.range(0, 190).mapToObj(hour -> 1000 - 5 * hour).toList();
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, coresPerProcessor: 100, carbon: %s}]
            policy: {name: forecast-pack, objective: carbon}
            forecast: {error: 0}
            workload: [{jobs: [{duration: 1h, deadline: 2h}, {arrival: 2d, duration: 40h, deadline: 60h}]}]
            """,
            falling);
    assertThat(run.result().waitSeconds().max()).isBetween(18 * 3600.0, 20 * 3600.0);
  }
}
