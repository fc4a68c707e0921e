package dev.isobar.study.compare;

import static dev.isobar.study.compare.TestPolicies.CATALOG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.RunSummary.Sample;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Studies whose right answer can be worked out by hand. */
class AnswerTest {
  /** Ten hours of work arrive at a within the first hour. A busy core draws 100 W. */
  private static final String TAIL =
      """
      sites:
        - {name: a, coresPerProcessor: 2, power: {core: {usedWatts: 100}}, carbon: 400}
        - {name: b, coresPerProcessor: 16, power: {core: {usedWatts: 100}}, carbon: 200}
      workload: [{generate: {count: 10, every: 6m, duration: 1h, origin: a}}]
      """;

  /** One line. Nine lone calls, and then eleven at once, of which ten are blocked. */
  private static final String CALLS =
      """
      sites: [{name: pbx, callsPerServer: 1}]
      workload:
        - generate: {kind: voip, count: 9, every: 2h, duration: 1m}
        - generate: {kind: voip, count: 11, from: 30h, duration: 1m}
      """;

  private static final String CLOUD =
      """
      sites: [{name: a, coresPerProcessor: 1, power: {core: {usedWatts: 100}}, carbon: 400}]
      overflow: {after: 1m, clouds: [{name: far, efficiency: 0.005}]}
      workload: [{generate: {count: 4, duration: 1h}}]
      """;

  @Test
  void sentencesWriteAFigureInTheUnitOfItsColumn() {
    // The mean flow times are 59 s, and 5.5 times that on one core.
    String queue =
        """
        sites: [{name: a, coresPerProcessor: 10}]
        workload: [{generate: {count: 10, duration: 59s}}]
        """;
    Findings findings =
        study(queue, "local").sweep("sites.a.coresPerProcessor=1,10").rankBy(Metric.FLOW).run();

    assertThat(findings.overall().multiple(Metric.FLOW).format(59)).isEqualTo("0.9833 min");
    assertThat(String.join(" ", findings.conclusions()))
        .contains("at 0.9833 min", "0.9833 min against 5.408 min")
        .doesNotContain("59 s");
  }

  @Test
  void workAfterTheLastArrivalIsMeteredAndTheAnswerSaysWhatItGains() {
    Findings findings = study(TAIL, "local", "least-loaded").rankBy(Metric.CARBON).run();

    assertThat(mean(findings, "local", Metric.CARBON)).isCloseTo(10 * 0.1 * 400, within(1e-6));
    assertThat(findings.answer().orElseThrow().label()).isEqualTo("least-loaded");
    assertThat(findings.conclusions().get(0)).startsWith("least-loaded is best on carbon, at 2");
    assertThat(findings.conclusions().get(1)).contains("gains in carbon", "against 400 g");
  }

  @Test
  void workLeftUndoneWhenTheMeasureEndsIsNotServed() {
    Findings findings =
        study(TAIL + "measure: {to: 2h}", "local", "least-loaded").rankBy(Metric.ENERGY).run();

    // Two cores, one from the sixth minute, complete three jobs and 3.9 of the ten hours.
    for (Metric jobs : List.of(Metric.UNSERVED, Metric.BATCH_UNSERVED)) {
      assertThat(mean(findings, "local", jobs)).isCloseTo(0.7, within(1e-9));
    }
    for (Metric work : List.of(Metric.UNSERVED_WORK, Metric.BATCH_UNSERVED_WORK)) {
      assertThat(mean(findings, "local", work)).isCloseTo(0.61, within(1e-9));
    }
    assertThat(mean(findings, "local", Metric.ENERGY))
        .isLessThan(mean(findings, "least-loaded", Metric.ENERGY));
    assertThat(findings.answer().orElseThrow().label()).isEqualTo("least-loaded");
  }

  @Test
  void workThatASlowSiteLeavesUndoneIsNotServed() {
    String slow =
        TAIL.replace("coresPerProcessor: 2,", "coresPerProcessor: 16,")
                .replace(
                    "{core: {usedWatts: 100}}, carbon: 200", "{core: {usedWatts: 1}}, speed: 0.1")
            + "measure: {to: 2h}";
    Findings findings = study(slow, "local", "least-loaded").rankBy(Metric.ENERGY).run();

    assertThat(mean(findings, "local", Metric.UNSERVED_WORK)).isZero();
    assertThat(mean(findings, "least-loaded", Metric.ENERGY))
        .isLessThan(mean(findings, "local", Metric.ENERGY));
    assertThat(findings.answer().orElseThrow().label()).isEqualTo("local");
  }

  @Test
  void eachSweptWorkloadHasItsOwnAnswer() {
    Findings findings =
        study(
                "sites: [{name: a, coresPerProcessor: 1}]\n"
                    + "workload: [{name: w, generate: {count: 1, duration: 1h}}]",
                "local")
            .sweep("sites.a.servers=1,2,3")
            .sweep("workload.w.generate.count=1,3")
            .goals("batch-wait<=30s")
            .run();

    assertThat(findings.answer()).isEmpty();
    assertThat(findings.conclusions())
        .containsSubsequence(
            "With workload.w.generate.count = 1: 1 server under local is the fewest that meets the goal.",
            "With workload.w.generate.count = 3: 3 servers under local is the fewest that meets the goal.");
  }

  @Test
  void aCloudIsChargedForWhatItRanWithinTheMeasuredSpan() {
    String priced =
        """
        sites: [{name: a, coresPerProcessor: 1, price: 0}]
        overflow: {after: 1m, clouds: [{name: far, price: 0.001, delay: 0}]}
        measure: {from: 30m, to: 1h}
        workload: [{generate: {count: 4, duration: 1h}}, {jobs: [{arrival: 59m, duration: 1s, pinned: true}]}]
        """;
    Findings findings = study(priced, "local").run();

    // Three jobs that arrived before the span run on the cloud throughout it.
    assertThat(mean(findings, "local", Metric.COST)).isCloseTo(3 * 1800 * 0.001, within(1e-6));
    assertThat(mean(findings, "local", Metric.EXTERNAL_COST)).isCloseTo(5.4, within(1e-6));
  }

  @Test
  void aTimeSharedSiteCannotMeetAGoalOnWaitsByStartingEverything() {
    String shared = TAIL.replace("name: a,", "name: a, queue: time-shared,");

    assertThatThrownBy(() -> study(shared, "local").goals("batch-wait<=30s").run())
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("site a is time-shared");
  }

  @Test
  void anAnswerThatRestsOnACloudSaysSo() {
    // Three of the four hours run on the cloud, at 200 W.
    assertThat(study(CLOUD, "local").run().conclusions().get(1))
        .startsWith("It sends work to external clouds, which use 600 Wh of its 700 Wh");
  }

  @Test
  void aSlowEntryAddsNoIdleTimeToTheOthers() {
    String idling = TAIL.replace("{core: {usedWatts: 100}}", "{server: {idleWatts: 100}}");
    Findings findings = study(idling, "late", "local").run();

    // Two servers, until the fifth pair of jobs ends 6 minutes past the fifth hour.
    assertThat(mean(findings, "local", Metric.ENERGY)).isCloseTo(200 * 5.1 * 3600, within(1.0));
  }

  @Test
  void theAnswerSaysWhatItCostsInTime() {
    String cleanHome = TAIL.replace("carbon: 400", "carbon: 20");
    Findings findings = study(cleanHome, "local", "least-loaded").rankBy(Metric.CARBON).run();

    assertThat(findings.conclusions().get(1))
        .startsWith("Against least-loaded, it gains in carbon")
        .contains("It costs more in mean flow time");
  }

  @Test
  void blockingIsThatOfAllCallsHoweverUnevenlyTheyCome() {
    Findings findings = study(CALLS, "local").run();

    assertThat(mean(findings, "local", Metric.BLOCKED)).isEqualTo(10 / 20.0);
    assertThat(mean(findings, "local", Metric.WORST_HOUR)).isEqualTo(10 / 11.0);
    assertThat(findings.answer()).isEmpty();
    assertThat(findings.conclusions().get(0))
        .startsWith("No entry meets the goals. local has jobs not served 50% (goal: at most 1%)");
    assertThat(study(CALLS, "local").goals("lost<=50%").run().answer()).isPresent();
  }

  @Test
  void aSizeThatRejectsFewJobsButMuchWorkIsRuledOut() {
    Findings findings =
        study(
                """
                sites: [{name: hpc}]
                workload:
                  - generate: {count: 200, every: 10s, duration: 5s}
                  - jobs: [{cores: 16, duration: 250s, arrival: 1h}]
                """,
                "local")
            .sweep("sites.hpc.servers=1,2,3")
            .rankBy(Metric.WAIT)
            .run();

    assertThat(findings.answer().orElseThrow().setting()).containsValue("2");
    assertThat(findings.rankings().get(0).conclusions().get(0))
        .contains("work not served 80%")
        .doesNotContain("jobs not served");
    assertThat(findings.criteria().shown()).contains(Metric.REJECTED);
  }

  @Test
  void callsDoNotHideHowLongBatchJobsWait() {
    Comparison mixed =
        study(
            """
            sites: [{name: a, coresPerProcessor: 2}]
            workload:
              - generate: {count: 2, cores: 2, duration: 100s}
              - generate: {kind: voip, count: 98, from: 1h, every: 1m, duration: 10s}
            """,
            "local");

    assertThat(mixed.rankBy(Metric.WAIT).run().conclusions().get(0))
        .contains("mean wait 1 s", "batch jobs wait 50 s");
    assertThat(mixed.goals("batch-wait<=30s").run().answer()).isEmpty();
  }

  @Test
  void aPolicyThatBlocksCallsIsNotBestHoweverShortItsWaits() {
    String mixed =
        """
        sites: [{name: a, coresPerProcessor: 2}]
        workload:
          - generate: {kind: voip, count: 2, cores: 1, duration: 100s}
          - generate: {count: 2, from: 1s, duration: 10s}
        """;
    Findings findings = study(mixed, "no-calls", "local").rankBy(Metric.WAIT).run();

    assertThat(findings.answer().orElseThrow().label()).isEqualTo("local");
    assertThat(findings.conclusions())
        .anyMatch(text -> text.matches("no-calls does better on mean wait.* is ruled out by .*"));
  }

  @Test
  void droppedCallsCountAsLostAndRankByDefault() {
    Findings findings =
        study(
                """
                sites: [{name: a}, {name: b}]
                workload: [{generate: {kind: voip, count: 10, origin: a, every: 1s, duration: 10m}}]
                faults: [{at: 5m, crash: b, for: 1m}]
                """,
                "round-robin",
                "local")
            .run();

    assertThat(findings.rankedBy()).isEqualTo(Metric.LOST);
    assertThat(findings.criteria().shown()).contains(Metric.DROPPED);
    assertThat(mean(findings, "round-robin", Metric.BLOCKED)).isZero();
    assertThat(mean(findings, "round-robin", Metric.LOST)).isEqualTo(0.5);
    assertThat(findings.answer().orElseThrow().label()).isEqualTo("local");
  }

  @Test
  void jobsThatAPolicyHoldsAreWaiting() {
    Findings findings = study(TAIL.replace("a, cores", "a, servers: 5, cores"), "late").run();

    assertThat(findings.overall().policy("late").runs().get(0).timeline())
        .filteredOn(sample -> sample.seconds() > 3700 && sample.seconds() < 7000)
        .isNotEmpty()
        .extracting(Sample::waitingJobs)
        .containsOnly(10.0);
    assertThat(findings.notes()).noneMatch(note -> note.contains("Nothing queued"));
  }

  @Test
  void whatCannotBeRankedIsRefusedByNameBeforeAnyRun() {
    String unstated = TAIL.replace(", carbon: 200", "").replace("400}", "400, price: 1}");

    assertThatThrownBy(study(unstated, "local").rankBy(Metric.CARBON)::plan)
        .hasMessageContainingAll("--rank carbon", "site b");
    assertThatThrownBy(study(unstated, "local").goals("cost<=5")::plan)
        .hasMessageContainingAll("--goal cost", "site b");
    assertThatThrownBy(study(TAIL, "local").rankBy(Metric.MOS)::plan)
        .hasMessage("--rank mos does not apply: the workload has no calls");
  }

  @Test
  void energyIncludesACloudAndItsUnknownCarbonIsRefused() {
    // One job at home at 100 W, and three in the cloud at 200 W.
    assertThat(mean(study(CLOUD, "local").run(), "local", Metric.ENERGY))
        .isCloseTo(700 * 3600, within(1.0));
    assertThatThrownBy(study(CLOUD, "local").rankBy(Metric.CARBON)::run)
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("--rank carbon", "far");
  }

  @Test
  void offloadingToAHungrierCloudSavesNoEnergy() {
    Findings findings =
        study(CLOUD, "local").sweep("overflow.after=1m,9h").rankBy(Metric.ENERGY).run();

    assertThat(findings.answer().orElseThrow().setting()).isEqualTo(Map.of("overflow.after", "9h"));
  }

  @Test
  void aGoalOnLostCallsLetsNoBatchWorkGo() {
    String mixed = CALLS + "  - jobs: [{cores: 99, duration: 1s}]\n";

    assertThat(study(mixed, "local").goals("lost<=60%").run().conclusions().get(0))
        .contains("No entry meets the goal.", "batch jobs not served 100%");
  }

  @Test
  void aSettingWithNoBatchJobsMissesNoGoalOnThem() {
    String mixed = CALLS + "  - {name: batch, jobs: [{cores: 99, duration: 1s}]}\n";
    Findings findings = study(mixed, "local").sweep("measure.from=0,1").goals("lost<=60%").run();

    assertThat(findings.rankings().stream().map(ranking -> ranking.best().isPresent()))
        .containsExactly(false, true);
  }

  @Test
  void theFewestServersAreSoughtOverAllPoliciesAndSettings() {
    Findings findings =
        study(TAIL, "local", "least-loaded")
            .sweep("sites.a.servers=5,1,3")
            .goals("batch-wait<=1m")
            .run();

    PolicyResults answer = findings.answer().orElseThrow();
    assertThat(answer.name()).isEqualTo("least-loaded at sites.a.servers = 1");
    assertThat(findings.conclusions().get(0))
        .isEqualTo(
            "2 servers under least-loaded (sites.a.servers = 1) is the fewest that meets the goal.");
    assertThat(findings.rankings().get(0).conclusions().get(0))
        .endsWith("the goal with 6 servers.");
  }

  @Test
  void aVanishingGainIsNotSpelledOut() {
    Findings findings =
        study(TAIL, "local").sweep("sites.a.carbon=400,400.00004").rankBy(Metric.CARBON).run();

    assertThat(findings.conclusions().get(1))
        .contains("under 0.1% less")
        .doesNotContainPattern("0\\.0\\d*%");
  }

  private static Comparison study(String yaml, String... policies) {
    return new Comparison(ScenarioFile.parse(yaml, Path.of("")), CATALOG)
        .policies(policies)
        .seeds(3);
  }

  private static double mean(Findings findings, String label, Metric metric) {
    return findings.overall().policy(label).estimate(metric).orElseThrow().mean();
  }
}
