package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.result.Result;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RateOfChangeTest {
  private static final String TWO_KINDS_OF_SITE =
      """
      sites:
        - {name: old, servers: 8, power: {server: {idleWatts: 200}, core: {usedWatts: 20}}}
        - {name: new, servers: 8}
      network: {delay: 20ms}
      policy: pa-adroc
      workload: [%s]
      """;

  @Test
  void aSourceGivesOnlyItsExcessAndForwardsTheRestOfTheRequest() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: sink, coresPerProcessor: 100}, {name: source, count: 2, coresPerProcessor: 100}]
            policy: {name: roc-lb, criticalBound: 0.01, lowerBound: 0.1, upperBound: 0.7}
            workload: [{generate: {origin: [source-1, source-2], count: 152, duration: 100}}]
            """);
    assertThat(run.completedBySite()).containsExactlyInAnyOrder(10L, 70L, 72L);
  }

  @Test
  void aSourceGivesItsOldestJobWithItsProgress() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a, coresPerProcessor: 1}, {name: b, coresPerProcessor: 1}]
            policy: roc-lb
            workload: [{jobs: [{id: old, origin: a, duration: 100}, {id: new, origin: a, duration: 10}]}]
            """);
    assertThat(List.of(run.site("old"), run.site("new"))).containsExactly("b", "a");
    assertThat(run.result().makespanSeconds()).isEqualTo(100);
  }

  @Test
  void aRequestThatNobodyCanMeetEndsAfterEightHops() {
    String yaml =
        """
        sites: [{name: s, count: %s}]
        network: {delay: 1ms}
        policy: %s
        workload: [{jobs: [{duration: 8}]}]
        """;
    Result asking = PlayedScenario.of(yaml, 30, "roc-lb").result();
    Result silent = PlayedScenario.of(yaml, 30, "{name: roc-lb, criticalBound: 0}").result();
    assertThat(asking.counters()).containsEntry("requests", 30.0);
    assertThat(asking.messages() - silent.messages()).isEqualTo(30 * (8 + 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 6, 7, 8})
  void aSteadySourceKeepsLookingUntilItFindsAnIdleSite(int seed) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            seed: %s
            sites: [{name: s, count: 4, coresPerProcessor: 1}]
            policy: roc-lb
            workload:
              - generate: {origin: [s-1, s-2, s-3], from: 30m, count: 3, duration: 24h}
              - jobs: [{origin: s-1, arrival: 1h, duration: 24h}]
            """,
            seed);
    assertThat(run.result().waitSeconds().max()).isLessThan(3600);
  }

  @Test
  void pinnedJobsStayOnASource() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a}, {name: b}]
            policy: roc-lb
            workload: [{generate: {origin: a, pinned: true, count: 40, duration: 100}}]
            """);
    assertThat(run.completedBySite()).containsExactly(40L, 0L);
  }

  @Test
  void paAdrocPushesCallsToTheEfficientSiteAndPowersTheOtherOff() {
    PlayedScenario run =
        PlayedScenario.of(
            TWO_KINDS_OF_SITE,
            "{generate: {kind: voip, origin: old, cores: 1, every: 3s, until: 1h, duration: 60}}");
    assertThat(run.awake("old", 1800)).isZero();
    assertThat(run.awake("new", 1800)).as("20 calls at 90%% of 8 cores").isEqualTo(3);
    assertThat(run.result().jobs().blocked()).isZero();
  }

  @Test
  void paAdrocMovesRunningJobsOffASiteThatIsNoLongerNeeded() {
    PlayedScenario run =
        PlayedScenario.of(
            TWO_KINDS_OF_SITE,
            """
            {jobs: [{origin: new, cores: 64, duration: 600, pinned: true},
                    {id: long, arrival: 60, origin: old, duration: 1h}]}""");
    assertThat(run.load("old", 300).runningJobs()).isEqualTo(1);
    assertThat(run.site("long")).isEqualTo("new");
    assertThat(run.result().migrations()).isEqualTo(1);
  }

  @Test
  void paAdrocPowersOffPromptlyEvenAfterALongQuiet() {
    PlayedScenario run =
        PlayedScenario.of(
            TWO_KINDS_OF_SITE + "measure: {from: 2401h, to: 2402h}",
            "{jobs: [{origin: old, arrival: 2400h, cores: 48, duration: 600, pinned: true}]}");
    double oneIdleServerWatts = 97;
    double sleepingWatts = 7 * 9;
    assertThat(run.result().energyJoules()).isEqualTo(3600 * (oneIdleServerWatts + sleepingWatts));
  }

  @Test
  void paAdrocSharesAnOverloadAmongAllSites() {
    PlayedScenario run =
        PlayedScenario.of(
            TWO_KINDS_OF_SITE, "{generate: {origin: old, count: 512, duration: 100}}");
    assertThat(run.result().makespanSeconds()).isLessThan(510);
  }

  @Test
  void boundsInTheWrongOrderAreRefused() {
    assertThatThrownBy(
            () ->
                PlayedScenario.scenario(
                    "{sites: [{name: a}], policy: {name: roc-lb, lowerBound: 2}}"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("must not be above upperBound");
  }
}
