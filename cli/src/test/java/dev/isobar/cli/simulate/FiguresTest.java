package dev.isobar.cli.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Figures on inputs that are small enough to work out by hand. */
class FiguresTest {
  /** Two jobs of an hour. One runs on the site at 1 kW, and one on the cloud at 2 kW. */
  private static final String CLOUD =
      """
      sites: [{name: a, coresPerProcessor: 1, power: {core: {usedWatts: 1000}}, carbon: 400}]
      overflow: {after: 0, clouds: [{name: c, efficiency: 0.0005}]}
      workload: [{generate: {count: 2, duration: 1h}}]
      """;

  @TempDir Path folder;
  private Simulate simulate;

  @BeforeEach
  void useFolder() {
    simulate = new Simulate(folder);
  }

  @Test
  void carbonIsUnknownWhenACloudThatStatesNoneDidWork() throws IOException {
    JsonNode result = simulate.result(CLOUD);
    assertThat(result.get("energyJoules").asDouble()).isEqualTo(3.6e6);
    assertThat(result.get("totalEnergyJoules").asDouble()).isCloseTo(3 * 3.6e6, within(1e-3));
    assertThat(result.get("carbonGrams").isNull()).isTrue();
    assertThat(simulate.run(CLOUD).out()).contains("not known: cloud c states no carbon");
    assertThat(
            simulate
                .result(CLOUD, "--set", "workload.0.generate.count=1")
                .get("carbonGrams")
                .asDouble())
        .isCloseTo(400, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"100, 600", "0, 400"})
  void carbonIncludesTheClouds(int ofCloud, double grams) throws IOException {
    assertThat(
            simulate
                .result(CLOUD, "--set", "overflow.clouds.0.carbon=" + ofCloud)
                .get("carbonGrams")
                .asDouble())
        .isCloseTo(grams, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      queue: fcfs | queue: fcfs | speed: 1 | 0.0
      price: 1 | price: 0 | price: 2 | 30.0
      electricityPrice: 0 | electricityPrice: 0 | price: 2 | 20.0
      price: 1 | queue: fcfs | price: 2 | site b states no price
      price: 1 | price: 1 | speed: 1 | cloud c states no price
      queue: fcfs | queue: fcfs | price: 2 | site a states no price
      electricityPrice: 1 | price: 1 | price: 2 | site b states no electricityPrice
      electricityPrice: 1 | electricityPrice: 1 | speed: 1 | cloud c states no price
      """)
  void costNeedsAPriceOfEveryPlaceThatWorkedOrOfNone(
      String a, String b, String cloud, String expected) throws IOException {
    JsonNode result =
        simulate.result(
            """
        sites: [{name: a, coresPerProcessor: 1, %s}, {name: b, coresPerProcessor: 1, %s}]
        overflow: {after: 0, clouds: [{name: c, %s}]}
        workload: [{generate: {count: 3, duration: 10}}]
        """
                .formatted(a, b, cloud));
    assertThat(
            (result.get("cost").isNull() ? result.at("/unknown/cost") : result.get("cost"))
                .asString())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"carbon, carbon", "cost, electricityPrice"})
  void optimisingByARateThatASiteLacksIsRefused(String objective, String key) throws IOException {
    String scenario =
        """
        sites: [{name: a, %s: 400}, {name: b}]
        policy: {name: forecast-pack, objective: %s}
        workload: [{jobs: [{duration: 10}]}]
        """
            .formatted(key, objective);
    assertThat(simulate.refusal(scenario)).contains("site b states no " + key);
    assertThat(simulate.run(scenario, "--set", "sites.b." + key + "=0").status()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      callsPerServer: 10 | kind: voip | lines | 1.2
      callUtilization: 0.125 | kind: voip | call-cores | 0.6
      memory: 2000 | kind: voip, memory: 100 | memory | 0.6
      bandwidth: 24, speed: 2, servers: 4 | bandwidth: 1 | bandwidth | 0.25
      callsPerServer: 1000 | kind: voip | cores | 0.075
      """)
  void loadIsOfTheResourceThatBinds(String site, String job, String resource, double load)
      throws IOException {
    JsonNode result =
        simulate.result(
            """
        sites: [{name: a, %s}]
        workload: [{generate: {every: 10s, count: 1000, duration: 120s, %s}}]
        """
                .formatted(site, job));
    assertThat(result.get("bindingResource").asString()).isEqualTo(resource);
    assertThat(result.get("offeredLoad").asDouble()).isCloseTo(load, within(0.002));
    assertThat(result.at("/sites/0/bindingResource").asString()).isEqualTo(resource);
    assertThat(result.at("/sites/0/utilization").asDouble())
        .isCloseTo(Math.min(1, load), within(0.015));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      fromTrace: {load: 60%} | scale: 1
      name: a | load: 60%
      """)
  void aTargetLoadCountsLines(String site, String trace) throws IOException {
    StringBuilder calls = new StringBuilder("arrival,duration\n");
    for (int call = 0; call < 500; call++) {
      calls.append(10 * call).append(",120\n");
    }
    Files.writeString(folder.resolve("calls.csv"), calls);
    JsonNode result =
        simulate.result(
            """
        sites: [{callsPerServer: 10, coresPerProcessor: 8, %s}]
        workload: [{trace: calls.csv, kind: voip, %s}]
        """
                .formatted(site, trace));
    assertThat(result.get("offeredLoad").asDouble()).isCloseTo(0.6, within(0.002));
    assertThat(result.at("/jobs/blocked").asInt()).isZero();
  }

  @Test
  void aCrashedNodeIsMeteredToItsLastMoment() throws IOException {
    JsonNode result =
        simulate.result(
            """
        maxAttempts: 2
        sites: [{name: a, coresPerProcessor: 2, power: {core: {usedWatts: 100}}}]
        workload: [{jobs: [{duration: 10, cores: 2}]}]
        faults: [{at: 3.9, crash: a/node, for: 1}]
        """);
    assertThat(result.get("energyJoules").asDouble()).isCloseTo((3.9 + 10) * 200, within(1e-6));
    assertThat(result.at("/work/done/coreSeconds").asDouble()).isEqualTo(20);
    assertThat(result.at("/work/wastedCoreSeconds").asDouble()).isCloseTo(2 * 3.9, within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{delay: 20s}", "{at: 1m, delay: 30s, for: 10m}"})
  void aSlowNetworkFailsNoJob(String fault) throws IOException {
    JsonNode result =
        simulate.result(
            """
        sites: [{name: a}, {name: b}]
        workload: [{generate: {count: 60, every: 10, duration: 60}}]
        faults: [%s]
        """
                .formatted(fault));
    assertThat(result.at("/jobs/completed").asInt()).isEqualTo(60);
    assertThat(result.at("/work/wastedCoreSeconds").asDouble()).isZero();
  }

  @Test
  void lostCallsAreBlockedOrDropped() throws IOException {
    JsonNode calls =
        simulate
            .result(
                """
        sites: [{name: a, callsPerServer: 2}]
        workload: [{jobs: [{kind: voip, arrival: 1, duration: 5}, {kind: voip, arrival: 2, duration: 60},
                           {kind: voip, arrival: 3, duration: 5}, {kind: voip, arrival: 8, duration: 5}]}]
        faults: [{at: 20, crash: a/node}]
        """)
            .get("calls");
    assertThat(calls.get("blockedShare").asDouble()).isEqualTo(0.25);
    assertThat(calls.get("lostShare").asDouble()).isEqualTo(0.5);
  }

  @Test
  void mosCountsTheDelayAtBothEnds() throws IOException {
    JsonNode result =
        simulate.result(
            """
        sites: [{name: a, callsPerServer: 0}, {name: b}]
        network: {delay: 150ms}
        workload: [{jobs: [{kind: voip, origin: a, duration: 60}]}]
        """);
    assertThat(result.at("/calls/meanMos").asDouble()).isCloseTo(4.07, within(0.01));
  }

  @Test
  void workIsOverdueOnlyIfWaitingLeftItUndone() throws IOException {
    // They run 0 to 60, 60 to 120 and 120 to 180 s. The third could have done 10 s by the end.
    JsonNode work =
        simulate
            .result(
                """
        sites: [{name: a, coresPerProcessor: 1}]
        measure: {to: 100}
        workload: [{jobs: [{duration: 60}, {duration: 60}, {arrival: 90, duration: 60}, {duration: 5, cores: 2}]}]
        """)
            .get("work");
    assertThat(
            Stream.of("submitted", "done", "lost", "left", "overdue")
                .map(
                    part ->
                        work.get(part).get("jobs").asInt()
                            + ":"
                            + Math.round(work.get(part).get("coreSeconds").asDouble())))
        .containsExactly("4:190", "1:100", "1:10", "2:80", "1:30");
    assertThat(work.get("servedJobShare").asDouble()).isEqualTo(1.0 / 3);
    assertThat(work.get("servedWorkShare").asDouble()).isCloseTo(100.0 / 140, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ratePerSecond: 1e9, until: 1d | the limit is 2,000,000,000
      count: 1e12 | the limit is 2,000,000,000
      every: 1us, until: 1d | the limit is 2,000,000,000
      count: 1e6, every: 1, bagSize: 1e6 | the limit is 2,000,000,000
      count: 1e9 | open at once
      count: 1e9, ratePerSecond: 1e9 | open at once
      """)
  void aHugeGeneratorIsRefusedBeforeItRuns(String keys, String message) throws IOException {
    assertThat(
            simulate.refusal(
                "sites: [{name: a}]\nworkload: [{generate: {duration: 60, " + keys + "}}]"))
        .contains("workload.0.generate", message);
  }
}
