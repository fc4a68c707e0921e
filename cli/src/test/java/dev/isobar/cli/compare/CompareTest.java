package dev.isobar.cli.compare;

import static dev.isobar.cli.compare.Studies.LOPSIDED;
import static dev.isobar.cli.compare.Studies.entry;
import static dev.isobar.cli.compare.Studies.mean;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isobar.cli.Invocation;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CompareTest {
  private static final String FLOW = "flowSeconds.mean";
  private static final String ENERGY = "energyJoules";
  private static final String TRACED =
      """
      sites: [{name: only, coresPerProcessor: 1, power: {server: {idleWatts: 100}}}]
      workload: [{trace: jobs.csv}]
      """;

  @TempDir Path folder;

  @Test
  void ranksTheBestFirstAndTellsARealDifferenceFromNone() throws IOException {
    JsonNode findings =
        Studies.of(folder, LOPSIDED).json("--policies local,least-loaded,twin=least-loaded");

    assertThat(findings.at("/settings/0/ranking").findValuesAsString("label"))
        .containsExactly("least-loaded", "twin", "local");
    assertThat(verdict(findings, "local", FLOW)).isEqualTo("worse");
    assertThat(verdict(findings, "twin", FLOW)).isEqualTo("same");
  }

  @Test
  void callsADifferenceOfChanceOnlyNoise() throws IOException {
    String alike =
        LOPSIDED
            .replace("servers: 2", "servers: 8")
            .replace("origin: small, ", "")
            .replace("6s", "22s");
    // Among equal sites, dealing in turn from the broker or from each balancer is much the same.
    JsonNode findings =
        Studies.of(folder, alike).json("--policies local,round-robin --baseline local --seeds 4");

    assertThat(verdict(findings, "round-robin", FLOW)).isEqualTo("noise");
  }

  @Test
  void eachRunIsTheOneThatSimulateGivesForItsSeed() throws IOException {
    JsonNode findings = Studies.of(folder, LOPSIDED).json("--policies random --seeds 2 --seed 7");

    double simulated = simulate("--policy random --seed 7") + simulate("--policy random --seed 8");
    assertThat(mean(findings, 0, "random", FLOW)).isCloseTo(simulated / 2, withinPercentage(1e-9));
  }

  @Test
  void metersEachPolicyUntilItsOwnLastJobEnds() throws IOException {
    JsonNode findings =
        Studies.of(folder, LOPSIDED).json("--policies local,least-loaded --seeds 1");

    for (String label : List.of("local", "least-loaded")) {
      assertThat(mean(findings, 0, label, ENERGY))
          .isCloseTo(
              mean(findings, 0, label, "makespanSeconds") * 10 * 100, withinPercentage(1e-6));
    }
    assertThat(verdict(findings, "local", FLOW)).isEqualTo("untested");
  }

  @Test
  void crossesPoliciesPowerPoliciesAndSweeps() throws IOException {
    Studies studies = Studies.of(folder, LOPSIDED);
    JsonNode findings =
        studies.json(
            "--policies local,fixed=local+idle-timeout:after=9s --power-policies always-on,idle-timeout"
                + " --sweep sites.small.servers=2,8 --sweep powerPolicy.after=1s,100s --seeds 2");

    assertThat(findings.at("/settings/1/sweep").toString())
        .isEqualTo("{\"sites.small.servers\":\"2\",\"powerPolicy.after\":\"100s\"}");
    assertThat(mean(findings, 2, "local+always-on", FLOW))
        .isLessThan(mean(findings, 0, "local+always-on", FLOW));
    assertThat(mean(findings, 0, "local+idle-timeout", ENERGY))
        .isLessThan(mean(findings, 1, "local+idle-timeout", ENERGY));
    assertThat(mean(findings, 0, "fixed", FLOW)).isEqualTo(mean(findings, 1, "fixed", FLOW));
    assertThat(studies.read("out/runs.csv")).hasLineCount(1 + 3 * 4 * 2);
  }

  @Test
  void aNameInCapitalsKeepsTheScenariosParametersAndIsSwept() throws IOException {
    Studies studies = Studies.of(folder, LOPSIDED + "powerPolicy: {name: idle-timeout, after: 1s}");
    String policies = "--policies a=local+idle-timeout,b=local+IDLE-Timeout --seeds 2";

    assertThat(verdict(studies.json(policies), "b", ENERGY)).isEqualTo("same");
    assertThat(verdict(studies.json(policies + " --sweep powerPolicy.after=9s"), "b", ENERGY))
        .isEqualTo("same");
  }

  @ParameterizedTest
  @ValueSource(strings = {"runs.csv", "sites.csv", "report.html"})
  void replacesAnEarlierReportButNoFileOfTheUsers(String name) throws IOException {
    Studies studies = Studies.of(folder, LOPSIDED);
    studies.json("--seeds 1 --sweep sites.small.servers=1,2");
    studies.json("--seeds 1");
    Path own = Files.writeString(folder.resolve("out").resolve(name), "arrival,duration\n0,1\n");

    Invocation run = studies.compare("out", "--seeds 1");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(name, "--out");
    assertThat(own).hasContent("arrival,duration\n0,1\n");
  }

  @Test
  void aLargeSweepRanksEverySettingOnAPageOfModestSize() throws IOException {
    Studies studies = Studies.of(folder, LOPSIDED);
    String servers =
        IntStream.rangeClosed(1, 51).mapToObj(Integer::toString).collect(Collectors.joining(","));
    studies.json("--policies local,random --seeds 1 --sweep sites.small.servers=" + servers);

    String page = studies.read("out/report.html");
    assertThat(page.split("<table class=\"ranking\"", -1).length - 1).isEqualTo(51);
    assertThat(page.length()).isLessThan(500_000);
  }

  @Test
  void parametersAreCheckedOnlyOnceTheSweepHasSetItsOwn() throws IOException {
    Invocation run =
        Studies.of(folder, LOPSIDED).compare("out", "--policies remote --sweep policy.url=a,b");

    assertThat(run.err()).contains("url must").doesNotContain("required");
  }

  @Test
  void aFixedTraceIsMeasuredWholeWithOrWithoutTheOptionThatAsksForIt() throws IOException {
    // The queue grows in the second half only.
    writeTrace(IntStream.range(0, 100).mapToObj(job -> 10 * job + "," + (job < 50 ? 5 : 12)));
    Studies studies = Studies.of(folder, TRACED);
    JsonNode findings = studies.json("--seeds 4");

    assertThat(mean(findings, 0, "local", FLOW)).isEqualTo(simulate("--seed 1"));
    assertThat(findings.get("notes").toString()).contains("the same fixed jobs");
    assertThat(studies.json("--seeds 4 --whole-trace")).isEqualTo(findings);
  }

  @Test
  void theAnswerNamesTheFewestServersThatMeetTheGoal() throws IOException {
    // Three jobs of 30 s are always under way.
    writeTrace(IntStream.range(0, 100).mapToObj(job -> 10 * job + ",30"));
    Studies studies = Studies.of(folder, TRACED);
    String options = "--sweep sites.only.servers=4,2,3,10 --seeds 1 --goal batch-wait<=1s";
    JsonNode findings = studies.json(options);

    assertThat(findings.get("answer").toString())
        .isEqualTo("{\"label\":\"local\",\"sweep\":{\"sites.only.servers\":\"3\"},\"value\":3.0}");
    assertThat(findings.at("/settings/1/ranking/0/missedGoals").toString())
        .isEqualTo("[\"batch.waitSeconds.mean\"]");
    assertThat(studies.compare("out", options).out())
        .contains("3 servers under local is the fewest that meets the goal.")
        .containsPattern("(?s) 2  local +missed.* 3  local +met.* 4  local.* 10  local");
  }

  @Test
  void theAnswerIsNullIfNoEntryMeetsTheGoals() throws IOException {
    JsonNode findings = Studies.of(folder, LOPSIDED).json("--goal flow<=1ms,energy<=5kWh");

    assertThat(findings.get("answer").isNull()).isTrue();
    assertThat(findings.at("/conclusions/0").asString()).startsWith("No entry meets the goals.");
  }

  @Test
  void ranksCallsByLossAndLetsNoPolicyWinByLosingThem() throws IOException {
    Studies studies =
        Studies.of(
            folder,
            LOPSIDED.replace("origin:", "kind: voip, cores: 1, origin:")
                + "network: {delay: 20ms}");

    assertThat(studies.json("--policies local,least-loaded").at("/settings/0/reference").asString())
        .isEqualTo("least-loaded");
    assertThat(studies.compare("out", "--policies local,least-loaded --rank setup").out())
        .contains(
            "least-loaded is the only entry that meets the goals",
            "local does better on mean set-up time, at 0 ms, but is ruled out by jobs not served");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --policies lokal | did you mean local
          --policies home-first | needs its jar in --plugins
          --policies local,local | its own label
          --policies local,,random | is no policy
          --policies pa-adroc:upperBound=0.7,lowerBound=0.2 | is no policy
          --policies local+idle-timeout:afterr=1s | did you mean after
          --policies remote | url is required
          --seeds 0 | --seeds must be from 1
          --seeds 100000 --policies local,random | a study may have 100,000
          --sweep sites.small.servers | --sweep takes
          --sweep sites.small.servers=1,1 | repeats a value
          --sweep sites.small.servers=1,-1 | servers
          --sweep seed=1,2 | vary seed with
          --sweep policy.upperBound=0.5,0.7 | would change none
          --shard 3/2 | --shard takes
          --rank speed | --rank must be one of
          --rank mos | --rank mos does not apply: the workload has no calls
          --goal lost<=1% | --goal lost does not apply
          --goal flow | --goal takes FIGURE<=LIMIT
          --goal speed<=1 | must be one of flow
          --goal flow>=1s | --goal flow takes <=
          --goal flow<=1kWh | --goal flow must be
          --goal unserved<=5 | can never be 500%
          --baseline random | must be one of local
          """)
  void namesTheMistake(String options, String message) throws IOException {
    Invocation run = Studies.of(folder, LOPSIDED).compare("out", options);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message).doesNotContain("Exception");
  }

  private static String verdict(JsonNode findings, String label, String metric) {
    return entry(findings, 0, label).get("differences").get(metric).get("verdict").asString();
  }

  private double simulate(String options) {
    Stream<Object> start = Stream.of("simulate", folder.resolve("scenario.yaml"), "--json");
    Invocation run = Invocation.of(Stream.concat(start, Stream.of(options.split(" "))).toArray());
    return Json.mapper().readTree(run.out()).at("/flowSeconds/mean").asDouble();
  }

  private void writeTrace(Stream<String> rows) throws IOException {
    Files.writeString(
        folder.resolve("jobs.csv"),
        rows.collect(Collectors.joining("\n", "arrival,duration\n", "\n")));
  }
}
