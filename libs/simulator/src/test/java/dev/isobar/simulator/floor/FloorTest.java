package dev.isobar.simulator.floor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.run.RunResult;
import dev.isobar.simulator.run.Simulator;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Floors that a reader can check, as seconds times watts. */
class FloorTest {
  /** One core that draws a kilowatt while busy and nothing otherwise, so an hour is a kWh. */
  private static final String GRID =
      """
      sites:
        - {name: a, coresPerProcessor: 1, carbon: [400, 300, 100, 200, 50, 500], power: {core: {usedWatts: 1000}}}
      """;

  private static RunResult run(String yaml) {
    return new Simulator(ScenarioFile.parse(yaml, Path.of("")), PolicyCatalog.installed())
        .floor(true)
        .run();
  }

  private static void assertClose(Double actual, double expected) {
    assertThat(actual).isCloseTo(expected, withinPercentage(1e-4));
  }

  @Test
  void workFillsTheBestServersAndTheOthersSleep() {
    RunResult run =
        run(
            """
            sites:
              - {name: poor, servers: 2, coresPerProcessor: 4, power: {site: {idleWatts: 7}, server: {offWatts: 5, idleWatts: 80}, core: {usedWatts: 10}}}
              - {name: good, coresPerProcessor: 2, speed: 2, power: {server: {offWatts: 3, idleWatts: 20}, core: {usedWatts: 10}}}
            workload:
              - jobs: [{origin: poor, cores: 6, duration: 100}]
            """);

    // The good site does four cores' work for 40 W, and the poor one the other two for 30 W each.
    double floor = 100 * (7 + 2 * 5 + 3 + 40 + 2 * 30);
    assertClose(run.floor().energyJoules(), floor);
    assertClose(run.floor().energyAboveShare(), run.result().energyJoules() / floor - 1);
    assertThat(run.floor().carbonGrams()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"[10, 20, 200]|40", "[100, 190, 200]|200", "[50, 150, 160]|160"})
  void serversRunWhereTheirCurveIsBest(String curve, double watts) {
    Floor floor =
        run("""
            sites: [{name: a, servers: 2, coresPerProcessor: 2, power: {curve: %s}}]
            workload:
              - jobs: [{cores: 2, duration: 100}]
            """
                .formatted(curve))
            .floor();

    assertClose(floor.energyJoules(), 100 * watts);
  }

  @Test
  void callsNeedServersForTheirLinesAndABlockedCallDoesNotCount() {
    RunResult run =
        run(
            """
            sites: [{name: a, servers: 2, coresPerProcessor: 8, callsPerServer: 1, power: {server: {idleWatts: 100}, core: {usedWatts: 10}}}]
            workload:
              - jobs: [&call {kind: voip, cores: 0.5, duration: 60}, *call, *call]
            """);

    assertThat(run.result().jobs().blocked()).isEqualTo(1);
    assertClose(run.floor().energyJoules(), 60 * 2 * (100 + 5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{duration: 1h}|400",
        "{duration: 1h, deadline: 2h}|300",
        "{duration: 1h, deadline: 4h}|100",
        "{duration: 1h, deadline: 1m}|400",
        "{duration: 1h, deadline: 9000d}|50",
        "{duration: 2h, deadline: 5h}|150",
        "{duration: 1h, deadline: 4h}, {duration: 1h, deadline: 4h}|300",
        "{duration: 1h, deadline: 4h}, {arrival: 2h, duration: 1h}|300",
        "{arrival: 5h, duration: 1h, deadline: 2d}|500"
      })
  void workWithADeadlineTakesTheCleanestFreeHoursBeforeIt(String jobs, double grams) {
    Floor floor = run(GRID + "measure: {to: 6h}\nworkload: [{jobs: [" + jobs + "]}]").floor();

    assertClose(floor.carbonGrams(), grams);
  }

  @Test
  void aRunWithNoMeasuredSpanCannotPutWorkOffBeyondItsEnd() {
    Floor floor = run(GRID + "workload: [{jobs: [{duration: 2h, deadline: 9d}]}]").floor();

    assertClose(floor.energyJoules(), 2 * 3600 * 1000);
  }

  @Test
  void onlyTheMeasuredSpanCounts() {
    Floor floor =
        run(GRID + "measure: {from: 90m, to: 150m}\nworkload: [{jobs: [{duration: 400d}]}]")
            .floor();

    assertClose(floor.carbonGrams(), 0.5 * 300 + 0.5 * 100);
  }

  @Test
  void aLongRunKeepsAllItsWork() {
    Floor floor =
        run(GRID + "workload: [{jobs: [{duration: 7}, {arrival: 3d, duration: 9000d}]}]").floor();

    assertClose(floor.energyJoules(), (7 + 9000 * 86_400.0) * 1000);
  }

  @Test
  void aLostAttemptAndTheTimeThatASiteIsDownDoNotCount() {
    RunResult run =
        run(
            """
            sites: [{name: a, power: {site: {idleWatts: 7}, core: {usedWatts: 10}}}]
            measure: {to: 1000}
            faults: [{crash: a, at: 50, for: 200}]
            workload:
              - jobs: [{duration: 100}]
            """);

    assertClose(run.result().energyJoules(), 800 * 7 + 150 * 10);
    assertClose(run.floor().energyJoules(), 800 * 7 + 100 * 10);
  }

  @Test
  void workThatOverflowedCountsAtTheBestPlaceForIt() {
    RunResult run =
        run(
            """
            sites: [{name: a, coresPerProcessor: 1, power: {core: {usedWatts: 10}}}]
            overflow: {after: 10s, clouds: [{name: c, price: 1, efficiency: 0.02}]}
            workload:
              - jobs: [{duration: 100}, {duration: 100}]
            """);

    // For its last ten seconds the site was free for the cloud's job.
    assertClose(run.result().totalEnergyJoules(), 100 * 10 + 100 * 50);
    assertClose(run.floor().energyJoules(), 110 * 10 + 90 * 50);
  }
}
