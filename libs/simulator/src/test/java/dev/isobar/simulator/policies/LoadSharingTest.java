package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Load reaches the sites that have room for it. */
class LoadSharingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "roc-lb        | requires: [gpu]",
        "roc-lb        | pinned: true",
        "roc-lb        | memory: 200",
        "pa-adroc      | requires: [gpu]",
        "forecast-pack | requires: [gpu]"
      })
  void jobsThatCannotMoveDoNotHoldUpThoseBehindThem(String policy, String tie) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: gpu, servers: 4, features: [gpu]}, {name: cpu, servers: 4, memory: 100}]
            policy: %s
            measure: {from: 1m}
            workload:
              - generate: {count: 500, origin: gpu, %s, duration: 10h}
              - generate: {count: 100, from: 1m, every: 10s, origin: gpu, duration: 60}
            """,
            policy, tie);
    assertThat(run.result().batch().completed()).isEqualTo(100);
    assertThat(run.result().waitSeconds().mean()).isLessThan(120);
  }

  @Test
  void aLostSitesCallsAreSharedThoughOneSiteIsNearest() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, count: 4, callsPerServer: 15}]
            network: {delay: 20ms, links: [{between: [s-4, s-3], delay: 19ms}]}
            workload: [{generate: {kind: voip, from: 60, count: 400, every: 2.5s, duration: 99, origin: in-turn}}]
            faults: [{at: 0, crash: s-4}]
            """);
    assertThat(run.result().jobs().completed()).isEqualTo(400);
  }

  @ParameterizedTest
  @CsvSource({"voip, 0", "batch, 100"})
  void aLostSitesJobsAreSharedBySizeAmongTheSitesThatMayRunThem(String kind, long far) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: lost}, {name: small}, {name: large, servers: 3}, {name: far, servers: 4}]
            network: {delay: 20ms, links: [{between: [lost, far], delay: 200ms}]}
            workload: [{generate: {kind: %s, from: 60, count: 200, every: 1s, duration: 1, origin: lost}}]
            faults: [{at: 0, crash: lost}]
            """,
            kind);
    assertThat(run.completedBySite())
        .containsExactly(0L, (200 - far) / 4, (200 - far) * 3 / 4, far);
  }

  @ParameterizedTest
  @ValueSource(strings = {"least-loaded", "min-min", "adlba"})
  void manyBalancersThatAllPickTheBestSiteHerdAsTheDocsSay(String policy) {
    assertThat(blockedAmong200Sites(policy)).isGreaterThan(3 * blockedAmong200Sites("random"));
  }

  private static double blockedAmong200Sites(String policy) {
    return PlayedScenario.of(
            """
            sites: [{name: s, count: 200, servers: 2}]
            network: {delay: 20ms}
            policy: %s
            workload:
              - generate: {kind: voip, cores: 1, until: 3m, ratePerSecond: 32, origin: random,
                           duration: {distribution: exponential, mean: 60s}}
            """,
            policy)
        .result()
        .calls()
        .blockedShare();
  }
}
