package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SurveyPoliciesTest {
  /** A ring of nine sites of four cores, and a bag of jobs at the first. */
  private static PlayedScenario bag(String policy, int jobs) {
    return PlayedScenario.of(
        """
        sites: [{name: s, count: 9, coresPerProcessor: 4}]
        network: {delay: 10ms}
        policy: %s
        workload:
          - generate: {origin: s-1, count: %s, ratePerSecond: 1000, duration: 1000}
        """,
        policy, jobs);
  }

  @Test
  void honeybeeIdleSitesEmptyAnAdvertisedQueue() {
    PlayedScenario run = bag("honeybee", 12);

    assertThat(run.result().waitSeconds().max()).isLessThan(30);
    assertThat(run.completedBySite().get(0)).isEqualTo(4);
  }

  @Test
  void honeybeeScoutsFindAQueueOnlyByChance() {
    assertThat(bag("{name: honeybee, scout: 1}", 12).result().waitSeconds().mean())
        .isGreaterThan(2 * bag("{name: honeybee, scout: 0}", 12).result().waitSeconds().mean());
  }

  @Test
  void biasedSamplingReachesAsFarAsItsWalkAndAvoidsFullSites() {
    assertThat(bag("{name: biased-sampling, walkLength: 1}", 12).completedBySite())
        .containsExactly(4L, 4L, 0L, 0L, 0L, 0L, 0L, 0L, 4L);
  }

  @Test
  void activeClusteringFindsASimilarSiteBeyondItsNeighbours() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites:
              - {name: a, coresPerProcessor: 1}
              - {name: b, speed: 2}
              - {name: c, coresPerProcessor: 1}
              - {name: d, speed: 2}
            policy: active-clustering
            workload:
              - jobs:
                  - {id: first, origin: a, duration: 100}
                  - {id: second, origin: a, arrival: 5, duration: 100}
                  - {id: third, origin: a, arrival: 10, duration: 100}
            """);

    assertThat(List.of(run.site("first"), run.site("second"), run.site("third")))
        .containsExactly("a", "a", "c");
  }

  @Test
  void olbLbmmTakesGroupsInTurnAndGivesTheShortestJobTheQuickestSite() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites:
              - {name: a, coresPerProcessor: 1}
              - {name: b, coresPerProcessor: 1, speed: 2}
              - {name: c, coresPerProcessor: 1, speed: 9}
              - {name: d, coresPerProcessor: 1, speed: 8}
            policy: olb-lbmm
            workload:
              - jobs:
                  - {id: long, origin: a, duration: 300}
                  - {id: middle, origin: a, duration: 200}
                  - {id: short, origin: a, duration: 100}
            """);

    assertThat(List.of(run.site("short"), run.site("middle"), run.site("long")))
        .containsExactly("b", "c", "a");
  }

  @Test
  void compareAndBalanceLevelsRunningJobsAndThenLeavesThem() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a, coresPerProcessor: 8}, {name: b, coresPerProcessor: 24}]
            policy: compare-and-balance
            workload:
              - generate: {origin: a, count: 8, ratePerSecond: 1000, duration: 3h}
            """);

    assertThat(run.load("a", 3600).runningJobs()).isEqualTo(2);
    assertThat(run.result().migrations()).isEqualTo(6);
  }

  @Test
  void vmmpDrawsInProportionToWhatIsFree() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a, coresPerProcessor: 100}, {name: b, coresPerProcessor: 400}]
            policy: vmmp
            workload:
              - jobs: [{origin: b, pinned: true, cores: 100, duration: 1d}]
              - generate: {origin: a, count: 2000, ratePerSecond: 1, duration: 0.1}
            """);

    assertThat(run.completedBySite().get(0)).isCloseTo(500, within(60L));
  }

  @Test
  void tslbPrefersRoomToLowLoadAndMovesAJobWhenRoomAppears() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a, coresPerProcessor: 4}, {name: b, coresPerProcessor: 16}]
            policy: tslb
            workload:
              - jobs:
                  - {origin: a, pinned: true, duration: 1d}
                  - {origin: b, pinned: true, cores: 12, duration: 100}
                  - {id: fits, origin: a, arrival: 10, cores: 4, duration: 1d}
                  - {id: queues, origin: a, arrival: 20, cores: 4, duration: 1d}
            """);

    assertThat(List.of(run.site("fits"), run.site("queues"))).containsExactly("b", "b");
    assertThat(run.result().migrations()).isEqualTo(1);
    assertThat(run.result().waitSeconds().max()).isBetween(80.0, 200.0);
  }

  @Test
  void sandpileAvalanchesReachFurtherAsTheBagGrows() {
    assertThat(bag("sandpile", 4).result().migrations()).isZero();
    assertThat(bag("sandpile", 8).completedBySite().subList(2, 8)).containsOnly(0L);
    assertThat(bag("sandpile", 72).completedBySite().get(2)).isGreaterThanOrEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"honeybee", "compare-and-balance", "tslb", "sandpile"})
  void aLongQueueCostsAFewMovesAJob(String policy) {
    PlayedScenario run = bag(policy, 3000);

    assertThat(run.result().jobs().completed()).isEqualTo(3000);
    assertThat(run.result().migrations()).isLessThan(5 * 3000);
  }
}
