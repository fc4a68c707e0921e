package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code forecast-pack} on work that is far from a steady stream of small jobs. */
class ForecastPackEnergyTest {
  /** The other site is the better when its servers are full of jobs that hold no GPU. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "servers: 2 | power: hpe-dl385                   | count: 12, every: 4h, duration: 20m",
        "servers: 2 | power: hpe-dl385, gpusPerServer: 8 | count: 288, every: 10m, duration: 30m",
        "servers: 8 | power: dell-r740                   | count: 12, every: 4h, duration: 10m, cores: 64",
        "gpusPerServer: 2 | gpusPerServer: 2, power: {server: {idleWatts: 20}, gpu: {usedWatts: 600}} | count: 72, every: 20m, duration: 30m, gpus: 1"
      })
  void aLightLoadTakesAboutWhatItWouldAtItsBestSiteAlone(String home, String other, String jobs) {
    String scenario =
        """
        sites: [{name: home, %s}, {name: other, %s}]
        workload: [{generate: {origin: home, %s}}]
        %s
        """;
    assertThat(joules(scenario, home, other, jobs, "policy: forecast-pack"))
        .isLessThan(1.05 * joules(scenario, home, other, jobs, "powerPolicy: idle-timeout"));
  }

  /** The best site refuses most of the jobs at first, and must get them later all the same. */
  @Test
  void aBagOfJobsTakesLessThanUnderPaAdroc() {
    String scenario =
        """
        sites:
          - {name: a, servers: 4, power: dell-r740}
          - {name: b, servers: 8}
          - {name: c, servers: 16, power: hp-ml110-g5}
        workload: [{generate: {count: 1000, duration: {distribution: exponential, mean: 20m}}}]
        policy: %s
        """;
    assertThat(joules(scenario, "forecast-pack")).isLessThan(joules(scenario, "pa-adroc"));
  }

  /** The first job wakes four of the eight servers, and holds them until 160 s after it came. */
  @ParameterizedTest
  @CsvSource({"deadline: 1h, 4", "deadline: 8m, 8"})
  void aJobWaitsForTheServersOfAShortOneIfItsDeadlineAllows(String deadline, int awake) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, servers: 8}]
            policy: forecast-pack
            workload:
              - jobs: [{duration: 1m}]
              - generate: {from: 2h, count: 2, every: 10s, cores: 32, duration: 100s, %s}
            """,
            deadline);
    assertThat(run.awake("s", 7300)).isEqualTo(awake);
    assertThat(run.result().jobs().completed()).isEqualTo(3);
  }

  /** Unless a site has an address for calls, the first one is the sign that more may come. */
  @ParameterizedTest
  @CsvSource({"speed: 1, 1", "address: pbx, 0"})
  void afterBatchWorkAloneAtMostTheFirstCallFindsNoServer(String site, long blocked) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: best, speed: 2}, {name: other, %s}]
            policy: forecast-pack
            workload:
              - jobs: [{duration: 10m}]
              - generate: {kind: voip, origin: [other, best], from: 2h, count: 4, every: 5h, duration: 1m}
            """,
            site);
    assertThat(run.result().jobs().blocked()).isEqualTo(blocked);
  }

  /** The small servers are the better for the empty night, and the large ones for the day. */
  @Test
  void anOpeningTimeWakesTheServersThatSuitTheDay() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites:
              - {name: large, servers: 10, power: {server: {idleWatts: 90}, core: {usedWatts: 10}, wake: {time: 90s}}}
              - {name: small, servers: 20, coresPerProcessor: 2, power: {server: {idleWatts: 60}, core: {usedWatts: 10}, wake: {time: 90s}}}
            policy: forecast-pack
            measure: {from: 1d}
            workload:
              - generate: {kind: voip, cores: 0.25, until: 2d, ratePerSecond: 0.03, duration: 3m,
                           profile: {weights: [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}}
            """);
    assertThat(run.result().calls().blockedShare()).isZero();
    assertThat(run.completedBySite().get(1)).isZero();
  }

  private static double joules(String scenario, Object... arguments) {
    return PlayedScenario.of(scenario, arguments).result().energyJoules();
  }
}
