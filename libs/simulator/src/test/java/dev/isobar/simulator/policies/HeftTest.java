package dev.isobar.simulator.policies;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeftTest {
  /** The short job heads the longest chain: 10 s and then 100 s, which take 88 s at speed 1.25. */
  @Test
  void theJobThatHeadsTheLongestChainGetsTheFastCore() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: fast, coresPerProcessor: 1, speed: 1.25}, {name: slow, coresPerProcessor: 1}]
            policy: heft
            workload:
              - jobs:
                  - {id: side, origin: fast, workflow: w, duration: 12}
                  - {id: head, origin: fast, workflow: w, duration: 10}
                  - {id: tail, origin: fast, workflow: w, duration: 100, after: [head]}
            """);
    assertThat(run.site("side")).isEqualTo("slow");
    assertThat(run.result().makespanSeconds()).isEqualTo(88);
  }

  /**
   * Over 100 Mbit/s the 1,000 MB take 80 s, which lifts the rank of their writer above the other's.
   */
  @ParameterizedTest
  @CsvSource({"0, slow", "1000, fast"})
  void theRankCountsWhatAJobHandsOver(int megabytes, String site) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: fast, coresPerProcessor: 1, speed: 2}, {name: slow, coresPerProcessor: 1}]
            network: {bandwidth: 100}
            policy: heft
            workload:
              - jobs:
                  - {id: other, origin: fast, workflow: w, duration: 30}
                  - {id: writer, origin: fast, workflow: w, duration: 10}
                  - {origin: fast, workflow: w, duration: 1, after: {writer: %d}}
            """,
            megabytes);
    assertThat(run.site("writer")).isEqualTo(site);
  }

  /** The fast site saves 50 s, and 1 Gbit/s carries 6,250 MB in that time. */
  @ParameterizedTest
  @CsvSource({"6000, fast, 108", "6500, home, 110"})
  void aJobLeavesItsInputsOnlyIfItThenFinishesSooner(int megabytes, String site, double makespan) {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: home}, {name: fast, speed: 2}]
            network: {bandwidth: 1000}
            policy: heft
            workload:
              - jobs:
                  - {id: first, origin: home, pinned: true, duration: 10}
                  - {id: second, origin: home, duration: 100, after: {first: %d}}
            """,
            megabytes);
    assertThat(run.site("second")).isEqualTo(site);
    assertThat(run.result().makespanSeconds()).isEqualTo(makespan);
  }

  /** One fast core is free after 5 s, though the site's work would fill both for 27.5 s. */
  @Test
  void aJobWaitsForTheFirstCoreThatComesFree() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: fast, coresPerProcessor: 2, speed: 4}, {name: slow}]
            policy: heft
            workload:
              - jobs:
                  - {origin: fast, duration: 200}
                  - {origin: fast, duration: 20}
                  - {id: last, origin: fast, duration: 16}
            """);
    assertThat(run.site("last")).isEqualTo("fast");
  }

  /** Each job runs for a mean of 7.5 s, and the handover takes 1,000 s. */
  @Test
  void theRankThatIsExplainedAddsMeanRunTimesAndMeanTransferTimes() {
    PlayedScenario run =
        PlayedScenario.of(
            """
            sites: [{name: a}, {name: b, speed: 2}]
            network: {bandwidth: 8}
            policy: heft
            workload: [{jobs: [{id: s, duration: 10}, {duration: 10, after: {s: 1000}}]}]
            """);
    assertThat(run.decisions().get(0).toString()).contains("upward rank of 1015.0 s");
  }
}
