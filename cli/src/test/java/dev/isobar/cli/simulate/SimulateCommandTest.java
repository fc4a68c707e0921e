package dev.isobar.cli.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Invocation;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SimulateCommandTest {
  @TempDir Path folder;
  private Path scenario;
  private Path trace;

  @BeforeEach
  void writeScenario() throws IOException {
    trace =
        Files.writeString(
            folder.resolve("jobs.csv"),
            "id,arrival,duration,cores\n=1+1,0,10,2\nb,1,10,2\nc,2,10,2\nhuge,3,1,9\n");
    scenario =
        Files.writeString(
            folder.resolve("scenario.yaml"),
            """
            sites:
              - {name: site, count: 2, coresPerProcessor: 2, power: {site: {idleWatts: 100}, core: {usedWatts: 10}}}
            workload:
              - trace: jobs.csv
            """);
  }

  @Test
  void printsTheContractsFieldsAsJson() {
    JsonNode result = Json.mapper().readTree(Invocation.of("simulate", scenario, "--json").out());
    assertThat(result.at("/jobs/completed").asInt()).isEqualTo(3);
    assertThat(result.at("/jobs/rejected").asInt()).isOne();
    assertThat(result.at("/waitSeconds/max").asDouble()).isEqualTo(8);
    assertThat(result.at("/energyJoules").asDouble()).isEqualTo(20 * 2 * 100 + 30 * 2 * 10);
    assertThat(result.at("/notes/traceRows").asInt()).isEqualTo(4);
  }

  @Test
  void theTableGivesTheReasonOfARejection() {
    assertThat(Invocation.of("simulate", scenario).out())
        .contains("4 submitted, 3 completed, 1 rejected", "more cores");
  }

  @Test
  void aSeedRepeatsToTheByte() {
    Object[] command = {"simulate", scenario, "--json", "--policy", "random", "--seed", 5};
    assertThat(Invocation.of(command).out())
        .contains("\"random\"")
        .isEqualTo(Invocation.of(command).out());
  }

  @Test
  void aTraceOutOfOrderGivesTheSameRowsAndResult() throws IOException {
    Path rows = folder.resolve("rows.csv");
    String sorted = Invocation.of("simulate", scenario, "--jobs", rows).out();
    String sortedRows = Files.readString(rows);
    Files.writeString(
        trace, "id,arrival,duration,cores\nb,1,10,2\nhuge,3,1,9\nc,2,10,2\n=1+1,0,10,2\n");
    assertThat(Invocation.of("simulate", scenario, "--jobs", rows).out())
        .startsWith(sorted.substring(0, sorted.indexOf("Note")));
    assertThat(rows).hasContent(sortedRows);
    assertThat(sortedRows).contains("\n'=1+1,batch,site-1,");
  }

  @Test
  void noOutputOverwritesAnInput() throws IOException {
    String before = Files.readString(trace);
    assertThat(Invocation.of("simulate", scenario, "--jobs", trace).status()).isEqualTo(2);
    assertThat(Invocation.of("simulate", scenario, "--decisions", trace).status()).isEqualTo(2);
    assertThat(trace).hasContent(before);
  }

  @Test
  void jobsAndDecisionsCannotShareAFile() {
    Path both = trace.resolveSibling("both.csv");
    Invocation run = Invocation.of("simulate", scenario, "--jobs", both, "--decisions", both);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("both name");
    assertThat(both).doesNotExist();
  }

  @Test
  void aPolicyTakesItsParametersAsInCompareOrAsInAScenario() {
    List<String> results =
        Stream.of("idle-timeout:after=1s", "{name: idle-timeout, after: 1s}", "idle-timeout")
            .map(
                text -> Invocation.of("simulate", scenario, "--json", "--power-policy", text).out())
            .toList();
    assertThat(results.get(0)).isEqualTo(results.get(1)).isNotEqualTo(results.get(2));
    assertThat(Invocation.of("simulate", scenario, "--policy", "local+idle-timeout").err())
        .contains("--power-policy");
  }

  @Test
  void explainsWhatABalancerBelievedAndWhatWasTrue() {
    Invocation outcome =
        Invocation.of(
            "simulate",
            scenario,
            "--policy",
            "least-loaded",
            "--set",
            "reportInterval=1m",
            "--explain",
            "c");
    assertThat(outcome.out())
        .contains(
            "(2 cores): believed demand 0, from a report 2 s old; in truth demand 2",
            "completed on");
  }

  @Test
  void aTraceLongerThanWhatIsReadAheadLosesNoRowAndNoError() throws IOException {
    String rows =
        IntStream.range(0, 20_480)
            .mapToObj(at -> at + ",1\n")
            .collect(Collectors.joining("", "arrival,duration\n", ""));
    Files.writeString(trace, rows);
    assertThat(Invocation.of("simulate", scenario).out()).contains("20,480 completed");
    Files.writeString(trace, rows + "30000,-1\n");
    assertThat(Invocation.of("simulate", scenario).err()).contains("line 20482", "duration");
  }

  @Test
  void badInputIsNamedWithoutAStackTrace() throws IOException {
    Files.writeString(trace, "arrival,duration\n0,1\n1,-4\n");
    Invocation outcome = Invocation.of("simulate", scenario);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("jobs.csv", "3", "duration").doesNotContain("\tat ");
  }
}
