package dev.isobar.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isobar.cli.Invocation;
import dev.isobar.client.BrokerClient;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.live.LiveFederation;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The draw is constant and nothing queues, so no figure here depends on the machine's pace. */
@Timeout(180)
class ReplayTest {
  private static final String SCENARIO =
      """
      sites:
        - {name: eu, coresPerProcessor: 8, carbon: 360, power: {server: {idleWatts: 100}}}
        - {name: us, coresPerProcessor: 8, carbon: 360, power: {server: {idleWatts: 50}}}
      measure: {from: 10s, to: 60s}
      workload: [{trace: jobs.csv}]
      """;
  private static final String JOBS =
      """
      id,arrival,duration,origin,kind,cores
      early,0,5,eu,batch,1
      a/b ?%é,10,20,eu,batch,2
      call,20,30,us,voip,0.5
      huge,30,5,us,batch,99
      late,60,5,us,batch,1
      """;

  @TempDir private static Path folder;
  private static Path scenario;
  private static LiveFederation running;
  private static BrokerClient broker;

  @BeforeAll
  static void start() throws IOException {
    Files.writeString(folder.resolve("jobs.csv"), JOBS);
    scenario = Files.writeString(folder.resolve("small.yaml"), SCENARIO);
    running =
        LiveFederation.start(
            FederationConfig.of(ScenarioFile.read(scenario), PolicyCatalog.withPlugins(List.of())),
            Settings.NONE.with("ISOBAR_SPEED", "100"));
    broker = new BrokerClient(running.url(), null, Duration.ofSeconds(30));
  }

  @AfterAll
  static void stop() {
    running.close();
  }

  @Test
  void onItsOwnFederationItGivesTheFieldsAndCountsOfASimulation() throws IOException {
    Path jobs = folder.resolve("ended.csv");
    Invocation run =
        Invocation.of(
            "replay", scenario, "--speed", 100, "--json", "--jobs", jobs, "--explain", "call");

    assertAgreesWithSimulation(json(run));
    assertThat(run.err()).contains("Job call", "running on us", "completed on us");
    assertThat(Files.readAllLines(jobs))
        .hasSize(6)
        .anyMatch(row -> row.matches("\"?a/b \\?%é\"?,batch,eu,.*,completed,eu,.*"));
  }

  /** The broker may have ended the workflow before its last job arrives. */
  @Test
  void aWorkflowIsCountedWholeAndItsWaitsAreNotQueueing() throws IOException {
    Files.writeString(
        folder.resolve("chain.csv"), "id,arrival,duration,after\na,10,10,\nb,10,5,a\nc,40,1,b\n");
    Path chain =
        Files.writeString(folder.resolve("chain.yaml"), SCENARIO.replace("jobs.csv", "chain.csv"));

    Invocation run =
        Invocation.of("replay", chain, "--broker", running.url(), "--json", "--explain", "b");

    JsonNode workflows = json(run).path("workflows");
    assertThat(workflows.path("completed").asInt()).isEqualTo(1);
    assertThat(workflows.at("/each/0/jobs").asInt()).isEqualTo(3);
    assertThat(workflows.at("/each/0/criticalPathSeconds").asDouble()).isEqualTo(10 + 5 + 1);
    assertThat(workflows.at("/dependencyWaitSeconds/max").asDouble()).isGreaterThanOrEqualTo(10);
    assertThat(run.err())
        .containsSubsequence("waits for job 'a'", "job 'a' was the last to complete", "running on");
  }

  @Test
  void repeatedOnOneBrokerItReportsOnlyItsOwnJobsAndEnergy() {
    assertAgreesWithSimulation(json(visit("--json")));
    Invocation again = visit("--json");

    assertAgreesWithSimulation(json(again));
    assertThat(again.err()).doesNotContain("Other jobs");
  }

  @Test
  void aPolicyOnTheCommandLineHoldsForTheRunOnly() throws Exception {
    JsonNode result = json(visit("--json", "--policy", "round-robin"));

    assertThat(result.path("policy").asString()).isEqualTo("round-robin");
    assertThat(broker.policies().pair()).isEqualTo(PolicyPair.DEFAULT);
  }

  @Test
  void theScenariosOwnPolicyDoesNotOverrideTheBrokers() throws Exception {
    broker.changePolicies(PolicyPair.of("least-loaded"));
    try {
      Invocation run = visit("--json");

      assertThat(json(run).path("policy").asString()).isEqualTo("least-loaded");
      assertThat(run.err()).contains("ran least-loaded, where the scenario has local");
    } finally {
      broker.changePolicies(PolicyPair.DEFAULT);
    }
  }

  @Test
  void someoneElsesJobIsLeftOutOfTheCountsAndWarnedOf() throws Exception {
    broker.call("POST", "/jobs", Map.of("id", "theirs", "duration", 1e6));
    try {
      Invocation run = visit("--json");

      assertAgreesWithSimulation(json(run));
      assertThat(run.err()).contains("Other jobs ran meanwhile");
    } finally {
      broker.call("DELETE", "/jobs/theirs", null);
    }
  }

  @Test
  void aBrokerOfAnotherFederationOrSpeedIsRefused() {
    Invocation resized = visit("--set", "sites.eu.servers=2");
    Invocation faster = visit("--speed", 200);

    assertThat(resized.status()).isEqualTo(2);
    assertThat(resized.err()).contains("runs another federation");
    assertThat(faster.status()).isEqualTo(2);
    assertThat(faster.err()).contains("runs at speed 100");
  }

  @Test
  void anAbsentBrokerIsNamed() throws IOException {
    String url;
    try (ServerSocket unused = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      url = "http://127.0.0.1:" + unused.getLocalPort();
    }
    Invocation run = Invocation.of("replay", scenario, "--broker", url);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).startsWith("isobar: cannot reach the broker at " + url);
  }

  @Test
  void anUnknownJobToExplainIsRefusedBeforeAnythingStarts() {
    Invocation run = Invocation.of("replay", scenario, "--explain", "nobody");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith("isobar: --explain: no job has the id 'nobody'");
  }

  private static void assertAgreesWithSimulation(JsonNode live) {
    JsonNode simulated = json(Invocation.of("simulate", scenario, "--json"));
    assertThat(live.propertyNames()).containsExactlyElementsOf(simulated.propertyNames());
    assertThat(live.path("jobs")).isEqualTo(simulated.path("jobs"));
    assertThat(live.path("rejections")).isEqualTo(simulated.path("rejections"));
    assertThat(live.path("jobs").path("submitted").asInt()).isEqualTo(3);
    assertThat(live.path("energyJoules").asDouble())
        .isCloseTo(50 * (100 + 50), withinPercentage(0.01));
    assertThat(live.path("carbonGrams").asDouble())
        .isCloseTo(simulated.path("carbonGrams").asDouble(), withinPercentage(0.01));
  }

  private static Invocation visit(Object... options) {
    return Invocation.of(
        Stream.concat(Stream.of("replay", scenario, "--broker", running.url()), Stream.of(options))
            .toArray());
  }

  private static JsonNode json(Invocation run) {
    assertThat(run.status()).as(run.err()).isZero();
    return JsonMapper.shared().readTree(run.out());
  }
}
