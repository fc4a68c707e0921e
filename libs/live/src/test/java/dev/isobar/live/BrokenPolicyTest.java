package dev.isobar.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.isobar.client.PolicyResponse;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class BrokenPolicyTest {
  private static final FederationConfig PLAIN =
      Client.config("sites: [{name: eu, coresPerProcessor: 4}]");
  private static final Semaphore HUNG = new Semaphore(0);
  private static final Semaphore NEVER = new Semaphore(0);

  @TempDir Path data;

  public record None() {}

  /** A job's id says how it fails. */
  public static final class Bad implements PolicyProvider<None> {
    @Override
    public String name() {
      return "bad";
    }

    @Override
    public String summary() {
      return "Fails on request.";
    }

    @Override
    public None defaults() {
      return new None();
    }

    @Override
    public Policy create(PolicyContext context, None parameters) {
      return jobs ->
          jobs.forEach(
              job -> {
                if (job.id().startsWith("hang")) {
                  HUNG.release();
                  NEVER.acquireUninterruptibly();
                } else if (job.id().equals("spin")) {
                  spin(context);
                } else if (job.id().equals("throw")) {
                  throw new Error("out of ideas");
                } else {
                  context.place(job, context.self());
                }
              });
    }

    private static void spin(PolicyContext context) {
      context.after(0, () -> spin(context));
    }
  }

  @Test
  void aPolicyThatFailsIsNamedSetAsideAndCanBeReplaced() throws Exception {
    try (LiveFederation federation = start(true, "3s")) {
      Client client = new Client(federation);
      for (Map.Entry<String, String> fault :
          Map.of("throw", "out of ideas", "hang", "has hung", "spin", "has hung").entrySet()) {
        choose(client, "bad");
        client.send("POST", "/jobs", "{'id': '" + fault.getKey() + "', 'duration': 1}");

        JsonNode inForce = client.await("/policy", "/setAside/policy", "bad");

        assertThat(inForce.get("policy").asString()).isEqualTo("local");
        assertThat(inForce.at("/setAside/reason").asString())
            .contains("policy bad", "site eu", fault.getValue());
        client.await("/sites/eu", "/balancer/policy", "local");
        if (!fault.getKey().equals("throw")) {
          client.broker.call("DELETE", "/jobs/" + fault.getKey(), null);
        }
      }
      client.awaitState("throw", "completed");
      choose(client, "random");
      client.send("POST", "/jobs", "{'id': 'after', 'duration': 1}");
      client.awaitState("after", "completed");
      assertThat(client.get("/policy").has("setAside")).isFalse();
    }
  }

  @Test
  void aHungPolicyStopsNoShutdownAndAMissingOneNoRestart() throws Exception {
    try (LiveFederation hung = start(true, "1h")) {
      Client client = new Client(hung);
      choose(client, "bad");
      HUNG.drainPermits();
      client.send("POST", "/jobs", "{'id': 'hang', 'duration': 1}");
      HUNG.acquire();
    }
    try (LiveFederation without = start(false, "1h")) {
      PolicyResponse inForce = without.client().policies();
      assertThat(inForce.policy()).isEqualTo("local");
      assertThat(inForce.setAside().reason()).contains("policy bad", "no plugin provides it");
      without.client().call("DELETE", "/jobs/hang", null);
    }
    try (LiveFederation with = start(true, "1h")) {
      assertThat(with.client().policies().policy()).isEqualTo("bad");
      assertThat(with.client().policies().setAside()).isNull();
    }
  }

  @Test
  void aRemoteEndpointThatFailsIsNamedAndStaysInForce() throws Exception {
    HttpServer endpoint =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    endpoint.start();
    try (LiveFederation federation = start(false, "1h")) {
      Client client = new Client(federation);
      assertThatThrownBy(
              () ->
                  client.send(
                      "PUT",
                      "/policy",
                      "{'policy': {'name': 'remote', 'url': 'http://other.invalid/'}}"))
          .hasMessageContaining("ISOBAR_REMOTE_ENDPOINTS");

      client.send(
          "PUT",
          "/policy",
          "{'policy': {'name': 'remote', 'url': 'http://127.0.0.1:"
              + endpoint.getAddress().getPort()
              + "/'}}");
      client.await("/sites/eu", "/balancer/policy", "remote");
      client.send("POST", "/jobs", "{'id': 'asked', 'duration': 1}");

      assertThat(client.awaitState("asked", "completed").at("/history/1/note").asString())
          .contains("stays at home");
      JsonNode inForce = client.await("/policy", "/lastFailure/policy", "remote");
      assertThat(inForce.get("policy").asString()).isEqualTo("remote");
      assertThat(inForce.at("/lastFailure/reason").asString()).contains("no usable answer");
      client.await("/summary", "/counters/fallbacks", "1.0");
    } finally {
      endpoint.stop(0);
    }
  }

  private static void choose(Client client, String policy) throws Exception {
    client.send("PUT", "/policy", "{'policy': '" + policy + "'}");
    client.await("/sites/eu", "/balancer/policy", policy);
  }

  private LiveFederation start(boolean withPlugin, String timeout) {
    FederationConfig config =
        withPlugin
            ? new FederationConfig(
                PLAIN.scenario(), PLAIN.digest(), false, PLAIN.catalog().with(new Bad()))
            : PLAIN;
    return LiveFederation.start(
        config,
        Settings.NONE
            .with("ISOBAR_DATA", data.toString())
            .with("ISOBAR_SPEED", "100")
            .with("ISOBAR_POLICY_TIMEOUT", timeout));
  }
}
