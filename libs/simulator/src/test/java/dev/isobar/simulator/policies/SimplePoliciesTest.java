package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimplePoliciesTest {
  @Test
  void localGoesToTheNearestSiteOnlyWhenHomeIsTooSmall() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: home, coresPerProcessor: 1}, {name: far}, {name: near}]
            network: {delay: 50ms, links: [{between: [home, near], delay: 5ms}]}
            workload:
              - jobs:
                  - {id: first, origin: home, duration: 100}
                  - {id: queued, origin: home, duration: 100}
                  - {id: wide, origin: home, duration: 100, cores: 4}
            """);
    assertThat(run.site("queued")).isEqualTo("home");
    assertThat(run.site("wide")).isEqualTo("near");
  }

  @Test
  void randomIsEvenAmongTheFewSitesThatAJobFits() {
    List<Long> completed =
        PlayedScenario.of(
                """
                sites: [{name: big, count: 2}, {name: small, count: 60, coresPerProcessor: 1}]
                policy: random
                workload: [{generate: {count: 2000, every: 1s, duration: 1, cores: 2}}]
                """)
            .completedBySite();
    assertThat(completed.get(0)).isBetween(930L, 1070L);
    assertThat(completed.get(0) + completed.get(1)).isEqualTo(2000);
  }

  @Test
  void roundRobinDealsInTurnAndPassesOverASiteThatIsTooSmall() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a}, {name: tiny, coresPerProcessor: 1}, {name: b}, {name: c}]
            policy: round-robin
            workload: [{generate: {origin: a, count: 30, every: 1s, duration: 1, cores: 2}}]
            """);
    assertThat(run.completedBySite()).containsExactly(10L, 0L, 10L, 10L);
  }

  @Test
  void leastLoadedSharesABurstByCapacityBeforeAnyReport() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a}, {name: b, servers: 3}]
            network: {delay: 50ms}
            policy: least-loaded
            workload: [{generate: {origin: a, count: 32, duration: 100}}]
            """);
    assertThat(run.completedBySite()).containsExactly(8L, 24L);
  }

  @Test
  void powerOfTwoTakesABusySiteOnlyWhenItDrawsItTwice() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: busy}, {name: free}]
            policy: power-of-two
            workload:
              - jobs: [{origin: busy, pinned: true, cores: 4, duration: 1d}]
              - generate: {from: 10s, count: 2000, every: 10s, duration: 1}
            """);
    assertThat(run.completedBySite().get(0)).isBetween(440L, 560L);
  }

  @Test
  void joinIdleQueueWaitsFarLessThanRandom() {
    String yaml =
        """
        sites: [{name: s, count: 40, coresPerProcessor: 1}]
        reportInterval: 0
        policy: %s
        workload:
          - generate: {count: 5000, ratePerSecond: 2, origin: random,
                       duration: {distribution: exponential, mean: 10}}
        """;
    double random = PlayedScenario.of(yaml, "random").result().waitSeconds().mean();
    double idleQueue = PlayedScenario.of(yaml, "join-idle-queue").result().waitSeconds().mean();
    assertThat(idleQueue).isLessThan(random / 1.5);
  }

  @Test
  void joinIdleQueueUsesOneNoticeForAllTheRoomThatItStates() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a}, {name: tiny, coresPerProcessor: 1}]
            policy: join-idle-queue
            workload: [{generate: {origin: a, count: 8, duration: 100}}]
            """);
    assertThat(run.result().waitSeconds().max()).isZero();
  }

  /** Min-Min gives all three to the fast site; Max-Min puts the long job there first. */
  @ParameterizedTest
  @CsvSource({"min-min, 70", "max-min, 50"})
  void maxMinFinishesOneLongJobAmongShortOnesSooner(String policy, double makespan) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: fast, coresPerProcessor: 1, speed: 2}, {name: slow, coresPerProcessor: 1}]
            policy: %s
            workload:
              - jobs: [{origin: fast, duration: 10}, {origin: fast, duration: 100},
                       {origin: fast, duration: 30}]
            """,
            policy);
    assertThat(run.result().makespanSeconds()).isEqualTo(makespan);
  }

  @Test
  void aWindowLetsMinMinPutALaterShortJobFirst() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a, coresPerProcessor: 1}]
            policy: {name: min-min, window: 5s}
            workload: [{jobs: [{duration: 100}, {arrival: 2, duration: 10}]}]
            """);
    assertThat(run.result().waitSeconds().mean()).isEqualTo((15 + 3) / 2.0);
  }
}
