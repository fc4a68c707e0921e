package dev.isobar.cli.size;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Invocation;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SizeTest {
  private static final String ONE_SITE = "sites: [{name: a, coresPerProcessor: 1}]\n";
  private static final String TWO_SITES =
      "sites: [{name: a, coresPerProcessor: 1}, {name: b, coresPerProcessor: 1}]\n";
  private static final String TRACE = "workload: [{trace: calls.csv, kind: voip, cores: 1}]\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"2, 1", "10, 6"})
  void steadyPoissonCallsNeedErlangBsLines(int erlangs, int percent) throws IOException {
    JsonNode sizing = size(ONE_SITE + poisson(erlangs, "a"), "--blocked " + percent + "%");

    assertThat(servers(sizing)).containsExactly(erlangB(erlangs, percent / 100.0));
    assertThat(sizing.get("assumptions").toString()).contains("steady");
  }

  @Test
  void eachOfTwoSitesCarriesAllCallsToSurviveTheOther() throws IOException {
    JsonNode sizing = size(TWO_SITES + poisson(5, "[a, b]"), "--blocked 5% --survive 1");

    assertThat(servers(sizing)).containsExactly(erlangB(5, 0.05), erlangB(5, 0.05));
    assertThat(sizing.at("/cases/1/lost").asString()).isEqualTo("a");
    assertThat(
            sizing.at("/cases/1/crash/droppedCalls").asLong()
                + sizing.at("/cases/2/crash/droppedCalls").asLong())
        .isPositive();
  }

  @Test
  void aServerCarriesNoMoreThanItsCallsPerServer() throws IOException {
    String site = "sites: [{name: a, coresPerProcessor: 64, callsPerServer: 4}]\n";
    JsonNode sizing = size(site + poisson(10, "a"), "--blocked 1%");

    // Erlang B asks for 18 lines.
    assertThat(servers(sizing)).containsExactly(5);
    assertThat(sizing.at("/sites/0/lines").asInt()).isEqualTo(20);
  }

  @Test
  void aBurstInAQuietHourOfASmallOriginDecidesItsSize() throws IOException {
    StringBuilder calls = new StringBuilder("arrival,duration,origin\n");
    for (int minute = 0; minute < 100 * 60; minute++) {
      // One call at a time at each site, but none from b in hour 70, when 7 come at once.
      calls.append(60 * minute).append(",50,a\n");
      int fromB = minute / 60 != 70 ? 1 : minute % 60 == 30 ? 7 : 0;
      calls.append((60 * minute + ",50,b\n").repeat(fromB));
    }
    Files.writeString(folder.resolve("calls.csv"), calls);

    assertThat(servers(size(TWO_SITES + TRACE, "--blocked 1%"))).containsExactly(1, 7);
    assertThat(servers(size(TWO_SITES + TRACE, "--blocked 15%"))).containsExactly(1, 6);
    assertThat(servers(size(TWO_SITES + TRACE, "--blocked 1% --survive 1"))).containsExactly(8, 8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fcfs", "time-shared"})
  void batchJobsGetServersThatCallsAloneWouldNot(String queue) throws IOException {
    // Ten cores' worth of work from b, for a day. Only a has calls.
    String scenario =
        TWO_SITES
            + poisson(2, "a").replace("count: 15000", "until: 1d")
            + "  - generate: {origin: b, until: 1d, ratePerSecond: 0.1, duration: 100s}";
    String options = "--blocked 5% --set sites.b.queue=" + queue;

    JsonNode usual = size(scenario, options);

    assertThat(servers(usual).get(1)).isBetween(11, 12);
    assertThat(usual.get("waitGoalSeconds").asInt()).isEqualTo(60);
    assertThat(usual.at("/cases/0/batchWait/meanSeconds").asDouble()).isBetween(10.0, 60.0);
    assertThat(servers(size(scenario, options + " --wait 2s")).get(1)).isBetween(14, 16);
  }

  @Test
  void namesABatchWaitThatNoServersShorten() throws IOException {
    Invocation run =
        run(
            ONE_SITE
                + poisson(2, "a").replace("count: 15000", "until: 2h")
                + """
                  - generate: {until: 2h, ratePerSecond: 0.1, duration: 100s}
                faults: [{at: 10m, crash: a/node, for: 1h}]
                """,
            "--blocked 99% --wait 1s --seeds 2");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("batch jobs from a still wait", "--wait");
  }

  @Test
  void datedRecordsGiveTheWorstHourAsADateWithErlangBBesideIt() throws IOException {
    // Three calls of 40 minutes at once are 2 erlangs in that hour, and one of them blocks on 2
    // lines.
    Files.writeString(
        folder.resolve("calls.csv"),
        "arrival,duration\n2024-03-04T09:00:00Z,60\n" + "2024-03-06T14:10:00Z,2400\n".repeat(3));
    JsonNode sizing = size(ONE_SITE + TRACE, "--blocked 40%");
    assertThat(sizing.at("/cases/0/date").asString()).isEqualTo("2024-03-06T14:00Z");
    assertThat(sizing.at("/sites/0/erlangBLines").asInt()).isEqualTo(erlangB(2, 0.4));
    assertThat(run(ONE_SITE + TRACE, "--blocked 40%").out())
        .contains("2024-03-06T14:00Z", "Lines by Erlang B", "scale: 1.2");
  }

  @Test
  void saysWhenNoServersCouldHelp() throws IOException {
    Invocation run =
        run(
            TWO_SITES + "network: {delay: 200ms}\n" + poisson(2, "a"),
            "--blocked 1% --survive 1 --seeds 2");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("no number of servers", "a lost", "delay");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --blocked 1 | such as 1%
          --blocked 0.5 | such as 1%
          --blocked 0% | above 0
          --blocked 1% --wait soon | --wait must be a time
          --blocked 1% --survive 2 | must be 0 or 1
          --blocked 1% --survive 1 | needs a second site
          --blocked 1% --set workload.0.generate.kind=batch | needs calls
          """)
  void namesTheMistake(String options, String message) throws IOException {
    Invocation run = run(ONE_SITE + poisson(2, "a"), options);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  private static int erlangB(double erlangs, double goal) {
    int lines = 0;
    for (double blocking = 1; blocking > goal; ) {
      lines++;
      blocking = erlangs * blocking / (lines + erlangs * blocking);
    }
    return lines;
  }

  private static String poisson(int erlangs, String origin) {
    return """
        workload:
          - generate: {kind: voip, cores: 1, origin: %s, count: 15000, ratePerSecond: %s,
                       duration: {distribution: exponential, mean: 100s}}
        """
        .formatted(origin, erlangs / 100.0);
  }

  private static List<Integer> servers(JsonNode sizing) {
    return sizing.get("sites").valueStream().map(site -> site.get("servers").asInt()).toList();
  }

  private JsonNode size(String scenario, String options) throws IOException {
    Invocation run = run(scenario, options + " --seeds 4 --json");
    assertThat(run.status()).as(run.err()).isZero();
    return Json.mapper().readTree(run.out());
  }

  private Invocation run(String scenario, String options) throws IOException {
    Path file = Files.writeString(folder.resolve("scenario.yaml"), scenario);
    return Invocation.of(
        Stream.concat(Stream.of("size", file), Stream.of(options.split(" "))).toArray());
  }
}
