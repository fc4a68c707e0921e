package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.result.Result;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * {@code forecast-pack} saves carbon only as far as it keeps the deadlines that {@code local} does.
 */
class ForecastPackDeadlinesTest {
  /** The cleanest hours are from 01:00 to 05:00. */
  private static final String CLEAN_NIGHTS =
      "[500, 100, 100, 100, 100, " + String.join(", ", Collections.nCopies(19, "500")) + "]";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "speed: 0.4    | count: 24, every: 20m, duration: 1h, deadline: 2h",
        "speed: 0.2    | count: 24, duration: 1h, deadline: 4h",
        "memory: 32000 | count: 48, every: 20m, duration: 1h, memory: 16000, deadline: 3h"
      })
  void aCleanSiteGetsNoJobThatItWouldEndTooLate(String site, String jobs) {
    assertSavesInTime(
        "{name: home, carbon: 500}, {name: clean, servers: 4, carbon: 20, %s}".formatted(site),
        "{generate: {origin: home, %s}}".formatted(jobs));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "memory: 64000    | memory: 16000, count: 96, every: 30m",
        "memory: 64000    | memory: 16000, count: 40, from: 6h",
        "bandwidth: 1000  | bandwidth: 250, count: 40, from: 6h",
        "gpusPerServer: 1 | gpus: 1, count: 40, from: 6h"
      })
  void jobsArePutOffNoFurtherThanTheScarcestResourceAllows(String site, String jobs) {
    assertSavesInTime(
        "{name: s, servers: 4, carbon: %s, %s}".formatted(CLEAN_NIGHTS, site),
        "{generate: {duration: 1h, deadline: 20h, %s}}".formatted(jobs));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "from: 30m, bagSize: 64, duration: 4h | count: 3, every: 1d, from: 18h, bagSize: 16, duration: 1h, deadline: 12h",
        "from: 1h, bagSize: 32, duration: 6h  | count: 200, every: 15m, from: 8h, duration: 30m, deadline: 10h"
      })
  void noJobIsPutOffIntoADailyRunThatFillsTheSite(String run, String jobs) {
    assertSavesInTime(
        "{name: s, servers: 4, carbon: %s}".formatted(CLEAN_NIGHTS),
        "{generate: {count: 4, every: 1d, %s}}, {generate: {%s}}".formatted(run, jobs));
  }

  /** With one server the visitors' home has no room for them either. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "8 | origin: clean, pinned: true",
        "1 | origin: clean, pinned: true",
        "8 | origin: other, requires: [licence]"
      })
  void visitorsMakeRoomForJobsThatCannotRunElsewhere(int otherServers, String confined) {
    assertSavesInTime(
        "{name: clean, servers: 2, carbon: 20, features: [licence]}, {name: other, servers: %d, carbon: 500}"
            .formatted(otherServers),
        """
        {generate: {origin: other, until: 12h, every: 10m, duration: 4h}},
          {generate: {%s, from: 1h, count: 11, every: 1h, cores: 8, duration: 20m, deadline: 1h}}"""
            .formatted(confined));
  }

  @Test
  void aServerStaysAwakeForJobsThatCannotWaitForOneToWake() {
    assertSavesInTime(
        "{name: s, servers: 2, carbon: 500, power: {server: {idleWatts: 80}, wake: {time: 10m}}}",
        "{generate: {count: 10, every: 3h, duration: 10m, deadline: 15m}}");
  }

  /** Each clean site has three cores to spare for hours, and a job needs four. */
  @Test
  void aJobIsNotReleasedForRoomThatIsSplitBetweenSites() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a, carbon: [100, 101]}, {name: b, carbon: [100, 101]}, {name: dirty, carbon: 900}]
            policy: {name: forecast-pack, objective: carbon}
            forecast: {error: 0}
            workload:
              - generate: {origin: [a, b], pinned: true, from: 2d, count: 2, cores: 5, duration: 6h}
              - generate: {origin: a, from: 49h, count: 8, every: 10m, cores: 4, duration: 1h, deadline: 20h}
            """);
    assertThat(run.result().deadlines().missed()).isZero();
    assertThat(run.completedBySite().get(2)).isZero();
  }

  /** Each of them would take the last room of the clean sites at the same time. */
  @Test
  void manyBalancersSaveMuchOfWhatFewDo() {
    String scenario =
        """
        sites: [{name: clean, count: %1$s, servers: %2$s, carbon: [100, 110]}, {name: dirty, count: %1$s, servers: %2$s, carbon: 900}]
        network: {delay: 15ms}
        policy: {name: forecast-pack, objective: carbon}
        workload: [{generate: {origin: random, ratePerSecond: 0.4, until: 4h, cores: 4, duration: {distribution: uniform, min: 10m, max: 20m}, deadline: 2d}}]
        """;
    Result few = PlayedScenario.of(scenario, 1, 60).result();
    Result many = PlayedScenario.of(scenario, 30, 2).result();
    assertThat(many.deadlines().missed()).isZero();
    assertThat(many.carbonGrams()).isLessThan(1.15 * few.carbonGrams());
  }

  private static void assertSavesInTime(String sites, String workload) {
    String scenario = "sites: [%s]\nworkload: [%s]\nmigration: {time: 1m}\npolicy: %s";
    Result local = PlayedScenario.of(scenario, sites, workload, "local").result();
    Result packed =
        PlayedScenario.of(scenario, sites, workload, "{name: forecast-pack, objective: carbon}")
            .result();
    assertThat(local.deadlines().missed()).isZero();
    assertThat(packed.deadlines().missed()).isZero();
    assertThat(packed.jobs().completed()).isEqualTo(packed.jobs().submitted());
    assertThat(packed.carbonGrams()).isLessThan(local.carbonGrams());
  }
}
