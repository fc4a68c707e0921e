package dev.isobar.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.client.HttpCaller;
import dev.isobar.client.JobRequest;
import dev.isobar.client.JobResponse;
import dev.isobar.client.Playback;
import dev.isobar.client.TimeSource;
import dev.isobar.client.WorkloadPlayer;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Provider;
import dev.isobar.kit.Service;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.node.NodeApplication;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class LiveFederationTest {
  private static final FederationConfig CONFIG =
      Client.config(
          """
          sites:
            - {name: eu, servers: 2, coresPerProcessor: 4, power: {site: {idleWatts: 100}}}
            - {name: us, servers: 2, coresPerProcessor: 4, power: {site: {idleWatts: 50}}}
          network: {delay: 40ms}
          workload:
            - generate: {count: 30, ratePerSecond: 20, origin: eu, duration: 1s}
            - generate: {kind: voip, count: 10, ratePerSecond: 10, patience: 1h, duration: 1s}
          """);
  private static LiveFederation federation;
  private static Client client;

  @BeforeAll
  static void start() {
    federation = LiveFederation.start(CONFIG, Settings.NONE.with("ISOBAR_SPEED", "100"));
    client = new Client(federation);
  }

  @AfterAll
  static void stop() {
    federation.close();
  }

  @BeforeEach
  void reset() throws Exception {
    client.send("PUT", "/policy", "{'policy': 'local'}");
    client.await("/sites", "/sites/0/state", "in-service");
    client.await("/sites", "/sites/1/state", "in-service");
  }

  @Test
  void aCallAndABatchJobRunForExactlyTheirDurations() throws Exception {
    client.send("POST", "/jobs", "{'id': 'call', 'kind': 'voip', 'duration': 3, 'patience': 3600}");
    client.send("POST", "/jobs", "{'id': 'batch', 'duration': 5, 'origin': 'us'}");

    JsonNode call = client.awaitState("call", "completed");
    JsonNode batch = client.awaitState("batch", "completed");

    assertThat(call.get("end").asDouble() - call.get("start").asDouble())
        .isCloseTo(3, within(1e-6));
    assertThat(batch.get("end").asDouble() - batch.get("start").asDouble())
        .isCloseTo(5, within(1e-6));
    assertThat(call.get("mos").asDouble()).isBetween(4.3, 4.5);
    assertThat(batch.get("history").findValuesAsString("state"))
        .containsExactly("accepted", "running", "completed");
    assertThat(batch.get("site").asString()).isEqualTo("us");
  }

  static Stream<String> policies() {
    // The remote policy needs a server of the user's, and has tests of its own.
    return CONFIG.catalog().policies().stream()
        .map(Provider::name)
        .filter(name -> !name.equals("remote"));
  }

  @ParameterizedTest
  @MethodSource("policies")
  void everyPolicyCompletesAPlayedWorkloadOverHttp(String policy) throws Exception {
    client.send("PUT", "/policy", "{'policy': '" + policy + "'}");
    Service<?> balancer = federation.service(Address.balancer(0));
    Object incarnation = balancer.current();

    new WorkloadPlayer(
            client.broker, CONFIG.federation(), federation.clock(), federation.clock().now())
        .play(new Playback(CONFIG.scenario().workload(), 1, policy + ".", 0));

    client.await("/summary", "/jobs/unfinished", "0");
    assertThat(client.get("/jobs?state=completed&prefix=" + policy + ".").get("jobs"))
        .hasSize(40)
        .allMatch(job -> job.get("attempt").asInt() == 1);
    assertThat(balancer.current()).isSameAs(incarnation);
    assertThat(balancer.meters().counter("isobar.policy.failures").count()).isZero();
  }

  @Test
  void theClientReadsAJobWithTheFieldsThatItWasSentWith() throws Exception {
    Job sent = Job.builder().duration(2).cores(3).group("g").origin(1).build("typed a+b/é");
    client.broker.submit(List.of(JobRequest.of(sent, CONFIG.federation())));

    JobResponse job = client.broker.job(sent.id());

    assertThat(job.home()).isEqualTo("us");
    assertThat(job.fields().toJob(job.fields().id(), CONFIG.federation()::indexOf)).isEqualTo(sent);
  }

  @Test
  void aDrainMovesTheQueueAndLetsRunningWorkStay() throws Exception {
    client.send("POST", "/jobs", "{'id': 'stays', 'origin': 'eu', 'cores': 8, 'duration': 1e6}");
    client.send("POST", "/jobs", "{'id': 'moves', 'origin': 'eu', 'duration': 1}");
    client.awaitState("moves", "queued");

    client.send("POST", "/sites/eu/drain", "{}");

    assertThat(client.awaitState("moves", "completed").get("site").asString()).isEqualTo("us");
    JsonNode site = client.await("/sites", "/sites/0/state", "drained").at("/sites/0");
    assertThat(site.at("/servers/busy").asInt()).isEqualTo(2);
    assertThat(site.get("watts").asDouble()).isEqualTo(100);
    client.broker.call("DELETE", "/jobs/stays", null);
    client.await("/sites", "/sites/0/running", "0");
    client.send("POST", "/sites/eu/resume", "{}");
  }

  @Test
  void aKilledSitesBatchJobRunsElsewhereAndItsCallIsDropped() throws Exception {
    client.send("POST", "/jobs", "{'id': 'survivor', 'origin': 'eu', 'duration': 1e6}");
    client.send(
        "POST",
        "/jobs",
        "{'id': 'victim', 'origin': 'eu', 'kind': 'voip', 'duration': 1e6, 'patience': 3600}");
    client.awaitState("survivor", "running");
    client.awaitState("victim", "running");

    client.send("POST", "/sites/eu/kill", "{}");

    assertThat(client.await("/jobs/survivor", "/site", "us").get("attempt").asInt()).isEqualTo(2);
    client.awaitState("victim", "dropped");
    client.await("/sites", "/sites/0/state", "lost");
    client.broker.call("DELETE", "/jobs/survivor", null);
    client.send("POST", "/sites/eu/revive", "{}");
  }

  @Test
  void aJobThatEndsWhileTheBrokerIsDownEndsOnce() throws Exception {
    client.send("POST", "/jobs", "{'id': 'unwatched', 'duration': 20}");
    client.await("/jobs/unwatched", "/history/1/state", "running");
    TimeSource clock = federation.clock();
    long over = clock.now() + 20 * Time.SECOND;

    federation.broker().crash();
    while (clock.now() < over) {
      LockSupport.parkNanos(clock.nanosUntil(over));
    }
    federation.broker().start();

    JsonNode job = client.awaitState("unwatched", "completed");
    assertThat(job.get("history").findValuesAsString("state"))
        .containsExactly("accepted", "running", "completed");
    assertThat(job.get("end").asDouble() - job.get("start").asDouble()).isCloseTo(20, within(1e-6));
  }

  @Test
  void everyDocumentedMetricIsServed() throws Exception {
    client.send("POST", "/jobs", "{'id': 'unlabelled', 'duration': 0}");
    client.awaitState("unlabelled", "completed");
    HttpCaller http = new HttpCaller(null, Duration.ofMinutes(1));
    String served =
        http.get(federation.url(), "/actuator/prometheus").text()
            + http.get(federation.service(Address.balancer(0)).url(), "/actuator/prometheus")
                .text();

    List<String> documented =
        Pattern.compile("`((?:isobar|resilience4j|http)_\\w+)`")
            .matcher(Files.readString(Path.of("../../docs/metrics.md")))
            .results()
            .map(found -> "\n" + found.group(1))
            .toList();

    assertThat(documented).hasSizeGreaterThan(30);
    assertThat(served).contains(documented).doesNotContain("unlabelled");
  }

  @Test
  void aNodeWithAnotherSecretIsRefused() {
    Settings settings =
        new Settings(
            Map.of(
                "ISOBAR_SITE",
                "eu",
                "ISOBAR_PORT",
                "0",
                "ISOBAR_SECRET",
                "a-guess",
                "ISOBAR_BROKER_URL",
                federation.url().toString()));
    try (Service<?> node = NodeApplication.open(CONFIG, settings)) {
      node.start();
      assertThat(node.fatal().join())
          .hasMessageContaining("the broker refuses eu/node")
          .hasMessageContaining("ISOBAR_SECRET");
    }
  }
}
