package dev.isobar.simulator.papers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.result.Result;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LatticeTest {
  private static final String BAG =
      """
      sites: [{name: c, count: 9, coresPerProcessor: 1}]
      network: {lattice: {width: 3, delay: 1s}}
      policy: {name: gbna}
      workload: [{generate: {origin: c-5, count: 20, duration: 1s}}]
      """;

  private static final String GAME =
      """
      sites: [{name: c, count: 225, coresPerProcessor: 1}]
      network: {lattice: {width: 15, delay: 1s}}
      policy: {name: spd, inactive: 0.5}
      workload: [{generate: {origin: random, count: 30, every: 10s, bagSize: 100, duration: 1s}}]
      """;

  private static double flowtime(String change) {
    return IntStream.rangeClosed(1, 5)
        .mapToObj(seed -> Trial.of(GAME, change, "seed=" + seed))
        .flatMap(trial -> trial.result().groups().stream())
        .mapToDouble(Result.Share::makespanSeconds)
        .average()
        .orElseThrow();
  }

  @Test
  void aPileSpreadsEvenlyOverFourNeighboursAndTheirResultsTravelBack() {
    Trial trial = Trial.of(BAG, "workload.0.generate.from=10s");
    assertThat(trial.completedBySite()).containsExactly(0L, 4L, 0L, 4L, 4L, 4L, 0L, 4L, 0L);
    assertThat(trial.result().flowSeconds().max())
        .as("a hop out, four tasks, a hop back")
        .isEqualTo(1 + 4 + 1);
  }

  @Test
  void withEightNeighboursTheCornersGetAShareToo() {
    assertThat(
            Trial.of(BAG, "network.lattice.neighbours=8", "workload.0.generate.count=18")
                .completedBySite())
        .containsOnly(2L);
  }

  @Test
  void nothingMovesWhenTravelCostsMoreThanItSaves() {
    assertThat(Trial.of(BAG, "policy.costWeight=100").result().migrations()).isZero();
  }

  @Test
  void anUnstableSiteWithTooFewTasksHalts() {
    Result result = Trial.of(BAG, "policy.threshold=2", "workload.0.generate.count=3").result();
    assertThat(result.migrations()).isZero();
    assertThat(result.makespanSeconds()).isEqualTo(3);
  }

  @Test
  void aDefectorRunsItsOwnJobsAlone() {
    assertThat(Trial.of(BAG, "policy.inactive=1").sites()).containsOnly("c-5");
  }

  @Test
  void aSiteThatHasLeftGetsNothingUntilItJoinsAgain() {
    String away = "faults=[{drain: c-2, for: 100s}]";
    assertThat(Trial.of(BAG, away, "workload.0.generate.from=50s").sites()).doesNotContain("c-2");
    assertThat(Trial.of(BAG, away, "workload.0.generate.from=150s").sites()).contains("c-2");
  }

  @Test
  void aCallThatFindsNoRoomGoesToANeighbour() {
    Result result =
        Trial.of(
                BAG,
                "network.lattice.delay=10ms",
                "workload.0.generate={origin: c-5, count: 6, kind: voip, cores: 1, duration: 9}")
            .result();
    assertThat(result.jobs().completed()).isEqualTo(5);
    assertThat(result.jobs().blocked()).isEqualTo(1);
  }

  @Test
  void theGameBeatsTheStaticLatticeAndPayingForRefusalsDoesWorse() {
    double game = flowtime("policy.payoffs=transfer");
    assertThat(game).isLessThan(0.7 * flowtime("policy.name=gbna"));
    assertThat(game).isLessThan(flowtime("policy.payoffs=printed"));
  }

  @Test
  void theGameIsPlayedByDefault() {
    assertThat(Trial.of(GAME, "policy=spd").count("turnsToCooperation")).isPositive();
  }

  @Test
  void aLatticeWithNoWorkFallsSilent() {
    long day = Trial.of(GAME, "measure={to: 24h}").result().messages();
    assertThat(Trial.of(GAME, "measure={to: 2400h}").result().messages()).isEqualTo(day);
  }
}
