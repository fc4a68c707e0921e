package dev.isobar.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.balancer.BalancerApplication;
import dev.isobar.broker.BrokerApplication;
import dev.isobar.broker.BrokerService;
import dev.isobar.core.message.Address;
import dev.isobar.kit.Service;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.node.NodeApplication;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RestartTest {
  private static final String ONE_SITE =
      "sites: [{name: eu, coresPerProcessor: 4, power: {site: {idleWatts: 100}}}]\n";

  @TempDir Path data;

  private Settings settings(int speed) {
    return new Settings(
        Map.of(
            "ISOBAR_DATA",
            data.toString(),
            "ISOBAR_SPEED",
            "" + speed,
            "ISOBAR_SECRET",
            "secret",
            "ISOBAR_PORT",
            "0"));
  }

  @Test
  void aFederationCarriesOnWhereItStoppedAtAnotherSpeed() throws Exception {
    JsonNode before;
    try (LiveFederation first = LiveFederation.start(Client.config(ONE_SITE), settings(1000))) {
      Client client = new Client(first);
      client.send("POST", "/jobs", "{'id': 'done', 'duration': 100}");
      client.awaitState("done", "completed");
      client.send("PUT", "/policy", "{'policy': 'random'}");
      client.send("POST", "/sites/eu/drain", "{}");
      client.send("POST", "/jobs", "{'id': 'waiting', 'duration': 0}");
      before = client.get("/summary");
    }
    try (LiveFederation second = LiveFederation.start(Client.config(ONE_SITE), settings(1))) {
      Client client = new Client(second);
      JsonNode after = client.get("/summary");
      assertThat(after.get("jobs")).isEqualTo(before.get("jobs"));
      assertThat(after.get("policy").asString()).isEqualTo("random");
      assertThat(after.get("energyJoules").asDouble())
          .isGreaterThan(before.get("energyJoules").asDouble());
      assertThat(client.get("/sites").at("/sites/0/state").asString()).isEqualTo("drained");
      client.send("POST", "/sites/eu/resume", "{}");
      assertThat(client.awaitState("waiting", "completed").get("end").asDouble())
          .isGreaterThan(100);
    }
    String renamed = ONE_SITE.replace("eu", "us") + "policy: round-robin";
    try (LiveFederation edited = LiveFederation.start(Client.config(renamed), settings(1))) {
      Client client = new Client(edited);
      assertThat(client.get("/policy").get("policy").asString()).isEqualTo("round-robin");
      assertThat(client.get("/jobs?site=eu").get("jobs")).isNotEmpty();
      assertThat(client.get("/jobs/waiting").get("site").asString()).isEqualTo("eu");
      assertThat(client.get("/summary").at("/sites/1/name").asString()).isEqualTo("eu");
    }
  }

  @Test
  void aHangUpDuringAStopLeavesTheCallAllThatItRanBefore() throws Exception {
    double ran;
    try (LiveFederation first = LiveFederation.start(Client.config(ONE_SITE), settings(1))) {
      Client client = new Client(first);
      client.send("POST", "/jobs", "{'id': 'call', 'kind': 'voip'}");
      double start = client.awaitState("call", "running").get("start").asDouble();
      ran = client.get("/federation").get("time").asDouble() - start;
    }
    long hungUp = System.nanoTime();
    try (LiveFederation second = LiveFederation.start(Client.config(ONE_SITE), settings(1))) {
      Client client = new Client(second);
      client.send(
          "POST", "/jobs/call/hangup", "{'ago': " + (System.nanoTime() - hungUp) / 1e9 + "}");

      assertThat(client.get("/jobs/call").get("duration").asDouble())
          .isPositive()
          .isGreaterThanOrEqualTo(ran);
    }
  }

  @Test
  void sitesWaitForTheBrokerFollowItToANewSpeedAndGiveWayToThoseOfANewScenario() throws Exception {
    FederationConfig config = Client.config(ONE_SITE);
    FederationConfig larger = Client.config(ONE_SITE.replace("4", "8"));
    BrokerService first = BrokerApplication.open(config, settings(1), null);
    // The first address stands for a broker that is on standby.
    try (BrokerService standby =
        BrokerApplication.open(
            config, settings(1).with("ISOBAR_DATA", data.resolve("unused").toString()), null)) {
      Settings site =
          settings(1)
              .with("ISOBAR_SITE", "eu")
              .with("ISOBAR_BROKER_URL", standby.url() + "," + first.url());
      try (Service<?> node = NodeApplication.open(config, site);
          Service<?> balancer = BalancerApplication.open(config, site);
          Service<?> stranger = NodeApplication.open(larger, site)) {
        List.of(node, balancer, stranger, first).forEach(Service::start);
        Client client = new Client(first.url());
        client.await("/sites", "/sites/0/state", "in-service");

        Settings faster = settings(10_000).with("ISOBAR_PORT", "" + first.url().getPort());
        first.close();
        try (BrokerService second = BrokerApplication.open(config, faster, null)) {
          second.start();
          client.send("POST", "/jobs", "{'id': 'an-hour', 'duration': 3600}");
          client.awaitState("an-hour", "completed");
          assertThat(node.current().host().clock()).isEqualTo(second.current().host().clock());
        }

        assertThat(stranger.inService()).isFalse();
        try (BrokerService third = BrokerApplication.open(larger, faster, null)) {
          third.start();
          assertThat(node.fatal().join()).hasMessageContaining("its scenario has other sites");
          client.await("/sites", "/sites/0/servers/idle", "1");
          assertThat(stranger.inService()).isTrue();
        }
      }
    } finally {
      first.close();
    }
  }

  @Test
  void aScenariosFaultsStrikeLiveServices() throws Exception {
    String faults = "faults: [{crash: eu/node}, {drain: eu}]";
    try (LiveFederation federation =
        LiveFederation.start(Client.config(ONE_SITE + faults), settings(1))) {
      federation.startFaults();

      new Client(federation).await("/sites", "/sites/0/drained", "true");

      assertThat(federation.service(Address.node(0)).inService()).isFalse();
      assertThat(federation.service(Address.balancer(0)).inService()).isTrue();
    }
  }
}
