package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.model.Cores;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForecastPackTest {
  /** A lean site on dirty, dear power; a clean one; and a cheap one. */
  private static final String THREE_SITES =
      """
      sites:
        - {name: clean, servers: 30, carbon: %s, electricityPrice: 0.3, speed: 0.9}
        - {name: cheap, servers: 30, carbon: 500, electricityPrice: 0.1, speed: 0.8}
        - {name: lean, servers: 30, carbon: 500, electricityPrice: 0.3}
      network: {delay: 30ms}
      policy: {name: forecast-pack, objective: %s}
      measure: {from: 20m, to: 2h}
      faults: [%s]
      workload:
        - generate: &calls {kind: voip, cores: 1, ratePerSecond: 1, until: 2h,
                            duration: {distribution: exponential, mean: 100s}}
        - %s
      """;

  private static final String NOTHING_ELSE = "{jobs: []}";

  @ParameterizedTest
  @CsvSource({"energy, lean", "carbon, clean", "cost, cheap"})
  void theObjectiveChoosesTheOneSiteThatStaysAwake(String objective, String best) {
    PlayedScenario run = PlayedScenario.of(THREE_SITES, 50, objective, "", NOTHING_ELSE);
    for (String site : List.of("clean", "cheap", "lean")) {
      assertThat(run.awake(site, 3600) > 0).as(site).isEqualTo(site.equals(best));
    }
    assertThat(run.awake(best, 3600)).as("for about 100 calls").isBetween(14, 25);
    assertThat(run.result().calls().blockedShare()).isLessThan(0.002);
  }

  @Test
  void callsFollowCleanPowerOnlyOnceItIsCleanAndLoseNothingOnTheWay() {
    PlayedScenario run =
        PlayedScenario.of(THREE_SITES, "{hourly: [900, 50]}", "carbon", "", NOTHING_ELSE);
    assertThat(run.awake("clean", 3590)).isZero();
    assertThat(run.awake("lean", 5400)).isZero();
    assertThat(run.result().calls().blockedShare()).isLessThan(0.002);
  }

  @Test
  void whenTheBestSiteIsLostTheNextWakesAndLaterHandsBack() {
    PlayedScenario run =
        PlayedScenario.of(
            THREE_SITES, 50, "energy", "{at: 30m, crash: lean, for: 30m}", NOTHING_ELSE);
    assertThat(run.awake("clean", 1800 + 120)).isGreaterThan(10);
    assertThat(run.awake("clean", 6000)).isZero();
  }

  @Test
  void aSurgeWakesServersBeforeItsCallsFillThem() {
    String surge =
        "{generate: {<<: *calls, origin: cheap, ratePerSecond: 0.5, from: 1h, until: 70m}}";
    PlayedScenario run = PlayedScenario.of(THREE_SITES, 50, "energy", "", surge);
    assertThat(run.awake("lean", 3600 + 120)).isGreaterThan(run.awake("lean", 3600) + 2);
    assertThat(run.result().calls().blockedShare()).isLessThan(0.005);
  }

  @ParameterizedTest
  @CsvSource({"3610, false", "4800, true"})
  void serversThatWakeSlowlyAreWokenOnlyForASurgeThatLasts(int until, boolean woken) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: slow, servers: 80, power: {server: {idleWatts: 90}, wake: {time: 10m}}}]
            policy: forecast-pack
            workload:
              - generate: &calls {kind: voip, cores: 1, ratePerSecond: 1, until: 80m,
                                  duration: {distribution: exponential, mean: 100s}}
              - generate: {<<: *calls, ratePerSecond: 3, from: 1h, until: %s, duration: 20s}
            """,
            until);
    int added = run.load("slow", 3720).wakingServers();
    assertThat(added > 10).as("%d servers waking", added).isEqualTo(woken);
  }

  @Test
  void aBurstOfBatchJobsWaitsForServersInsteadOfTakingTheCallersRoom() {
    PlayedScenario run =
        PlayedScenario.of(
            THREE_SITES, 50, "energy", "", "{generate: {from: 1h, count: 90, duration: 600}}");
    assertThat(run.result().calls().blockedShare()).isLessThan(0.002);
    assertThat(run.result().batch().completed()).isEqualTo(90);
    assertThat(run.result().batch().waitSeconds().max()).as("one waking").isBetween(60.0, 90.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "servers: 20                    | 200ms | cores: 1",
        "servers: 20                    | 20ms  | cores: 1, pinned: true",
        "servers: 20, callsPerServer: 8 | 20ms  | cores: 0.05",
        "servers: 20, bandwidth: 60     | 20ms  | cores: 1, bandwidth: 1"
      })
  void callsFindRoomWhateverKeepsThemFromTheBestServers(String site, String delay, String call) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, count: 3, %s}]
            network: {delay: %s}
            policy: forecast-pack
            measure: {from: 20m, to: 2h}
            workload:
              - generate: {kind: voip, %s, ratePerSecond: 1, until: 2h,
                           duration: {distribution: exponential, mean: 100s}}
            """,
            site, delay, call);
    assertThat(run.result().calls().blockedShare()).isLessThan(0.005);
    assertThat(run.awake("s-1", 3600) + run.awake("s-2", 3600) + run.awake("s-3", 3600))
        .isLessThan(40);
  }

  @ParameterizedTest
  @ValueSource(strings = {"servers: 24", "count: 3, servers: 8"})
  void callsKeepTheirRoomWhileBatchWorkOverloadsEverySite(String sites) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, %s}]
            network: {delay: 30ms}
            policy: forecast-pack
            workload:
              - generate: {kind: voip, cores: 1, ratePerSecond: 0.4, until: 2h,
                           duration: {distribution: exponential, mean: 100s}}
              - generate: {ratePerSecond: 0.7, until: 2h,
                           duration: {distribution: exponential, mean: 300s}}
            """,
            sites);
    assertThat(run.result().calls().blockedShare()).isLessThan(0.01);
    long used =
        run.result().sites().stream().mapToLong(site -> run.load(site.name(), 3600).used()).sum();
    assertThat(Cores.toCores(used)).as("of 192 cores").isGreaterThan(165);
  }

  @Test
  void aLongCallOnASmallSiteDoesNotKeepBatchJobsOut() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, coresPerProcessor: 2}]
            policy: forecast-pack
            workload:
              - jobs: [{kind: voip, cores: 1, duration: 1h}, {arrival: 60, duration: 100}]
            """);
    assertThat(run.result().waitSeconds().max()).isZero();
  }

  @Test
  void narrowJobsDoNotKeepAWideOneOutOfAFullFederation() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, count: 2, servers: 4}]
            policy: forecast-pack
            measure: {from: 30m, to: 1801s}
            workload:
              - generate: {kind: voip, cores: 1, every: 10s, until: 2h, duration: 50}
              - generate: {origin: s-1, from: 1s, every: 2s, until: 2h, duration: 200}
              - jobs: [{origin: s-2, arrival: 30m, cores: 16, duration: 100}]
            """);
    assertThat(run.result().batch().offered()).isOne();
    assertThat(run.result().batch().waitSeconds().max()).isLessThan(600);
  }

  @Test
  void theFirstCallAfterAQuietNightFindsAServer() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, count: 3, servers: 4}]
            policy: forecast-pack
            workload: [{jobs: [{kind: voip, origin: s-3, arrival: 2h, duration: 60}]}]
            """);
    assertThat(run.awake("s-1", 3600) + run.awake("s-2", 3600) + run.awake("s-3", 3600)).isOne();
    assertThat(run.result().jobs().completed()).isOne();
  }

  @Test
  void aQueuedJobMovesToWhicheverSiteFreesUpFirst() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a, coresPerProcessor: 2}, {name: b, coresPerProcessor: 1}]
            policy: forecast-pack
            workload:
              - jobs:
                  - {origin: a, cores: 2, duration: 1000}
                  - {origin: b, pinned: true, duration: 100}
                  - {id: late, origin: a, arrival: 10, duration: 10}
            """);
    assertThat(run.site("late")).isEqualTo("b");
    assertThat(run.result().waitSeconds().max()).isEqualTo(90);
  }

  /**
   * Some 90 calls from the first minute of a three-hour day, on servers that take ten minutes to
   * wake.
   */
  @ParameterizedTest
  @CsvSource({"0, false", "3, true"})
  void itLearnsWhenTheCallsBegin(int day, boolean ready) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: s, count: 2, servers: 12, power: {server: {idleWatts: 100}, wake: {time: 10m, watts: 150}}}]
            policy: forecast-pack
            measure: {from: %sd, to: %sd}
            workload:
              - generate: {kind: voip, cores: 1, ratePerSecond: 0.0625, until: 4d,
                           profile: {weights: [0, 0, 0, 1, 0, 0, 0, 0]},
                           duration: {distribution: exponential, mean: 180s}}
            """,
            day, day + 1);
    assertThat(run.result().calls().worstHourBlockedShare() < 0.02).isEqualTo(ready);
    assertThat(run.result().energyJoules())
        .as("a sixth of what 24 awake servers use")
        .isLessThan(4 * 100.0 * 86_400);
  }
}
