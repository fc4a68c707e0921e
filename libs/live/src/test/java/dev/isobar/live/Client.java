package dev.isobar.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.client.BrokerClient;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.scenario.file.ScenarioFile;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A user of a live federation. It waits for outcomes, never for a set time. */
final class Client {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  final BrokerClient broker;

  Client(LiveFederation federation) {
    broker = federation.client();
  }

  Client(URI url) {
    broker = new BrokerClient(url, null, PATIENCE);
  }

  static FederationConfig config(String yaml) {
    return FederationConfig.of(ScenarioFile.parse(yaml, Path.of("")), PolicyCatalog.installed());
  }

  JsonNode get(String path) throws Exception {
    return broker.get(path, JsonNode.class);
  }

  /** Single quotes stand for double ones. */
  void send(String method, String path, String json) throws Exception {
    broker.call(method, path, JsonMapper.shared().readTree(json.replace('\'', '"')));
  }

  /** Returns the first answer that has this text at the pointer. */
  JsonNode await(String path, String pointer, String expected) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      JsonNode answer = get(path);
      if (answer.at(pointer).asString("").equals(expected)) {
        return answer;
      }
      assertThat(Instant.now())
          .as("waiting for %s at %s of %s", expected, pointer, answer)
          .isBefore(deadline);
      Thread.sleep(20);
    }
  }

  JsonNode awaitState(String id, String state) throws Exception {
    return await("/jobs/" + id, "/state", state);
  }
}
