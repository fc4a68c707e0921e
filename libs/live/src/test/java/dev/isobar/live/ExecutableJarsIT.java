package dev.isobar.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.client.HttpCaller;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** The three services, each from its own jar, with one {@code application.yml}. */
@Timeout(300)
class ExecutableJarsIT {
  private static final HttpCaller HTTP = new HttpCaller(null, Duration.ofMinutes(1));
  private static final String APPLICATION_YML =
      """
      isobar: {scenario: one.yaml, secret: hunter2, site: eu, port: 0, speed: 1, grace: 1s}
      ---
      spring.config.activate.on-profile: fast
      isobar.speed: 50
      logging.structured.format.console: ecs
      logging.level.org.springframework.boot.tomcat: info
      """;

  @TempDir Path folder;

  @Test
  void theyRunATaskAndBehaveAsSpringBootApplicationsDo() throws Exception {
    Files.writeString(folder.resolve("one.yaml"), "sites: [{name: eu, coresPerProcessor: 4}]");
    Files.writeString(folder.resolve("application.yml"), APPLICATION_YML);

    try (ServiceProcess broker =
        ServiceProcess.ofJar(
            "broker",
            folder,
            Map.of("MANAGEMENT_SERVER_PORT", "0"),
            "--spring.profiles.active=fast")) {
      URI url = broker.awaitUrl();
      URI management =
          URI.create(
              "http://127.0.0.1:"
                  + broker.awaitLog("(?s)started on port .*started on port (\\d+)"));
      try (ServiceProcess node =
              ServiceProcess.ofJar(
                  "node",
                  folder,
                  Map.of("ISOBAR_BROKER_URL", url.toString()),
                  "--isobar.port=1",
                  "--server.port=0");
          ServiceProcess balancer =
              ServiceProcess.ofJar("balancer", folder, Map.of(), "--isobar.broker-url=" + url)) {
        Client client = new Client(url);
        client.await("/sites", "/sites/0/state", "in-service");
        client.send(
            "POST",
            "/jobs",
            "{'id': 'counted', 'duration': 1, 'task': {'name': 'primes', 'arguments': {'below': 100}}}");

        assertThat(client.awaitState("counted", "completed").get("result").asString())
            .isEqualTo("25");
        assertThat(client.broker.federation().speed()).isEqualTo(50);
        assertThat(node.awaitUrl().getPort()).isNotEqualTo(1);
        assertThat(HTTP.get(node.awaitUrl(), "/actuator/health/readiness").status()).isEqualTo(200);
        assertThat(HTTP.get(balancer.awaitUrl(), "/actuator/info").text()).contains("eu/balancer");
        assertThat(HTTP.get(url, "/").text()).contains("<title>Isobar");
        assertActuatorIsOnItsOwnPort(url, management);
        assertSignsOff(node, client);
      }
      assertStopsGracefully(broker, url);
      assertThat(broker.output()).isEmpty();
      assertThat(broker.log()).doesNotContain("hunter2");
      assertThat(broker.log().lines().map(JsonMapper.shared()::readTree))
          .allMatch(line -> line.at("/service/name").asString().equals("isobar-broker"));
    }
  }

  private static void assertSignsOff(ServiceProcess node, Client client) throws Exception {
    client.send("POST", "/jobs", "{'id': 'long', 'duration': 1000000}");
    client.send(
        "POST", "/jobs", "{'id': 'call', 'kind': 'voip', 'patience': 10000, 'duration': 1000000}");
    client.awaitState("long", "running");
    client.awaitState("call", "running");

    node.terminate();
    node.awaitExit();

    client.await("/sites", "/sites/0/state", "stopped");
    assertThat(client.awaitState("long", "accepted").get("attempt").asInt()).isOne();
    assertThat(client.awaitState("call", "dropped").get("reason").asString())
        .contains("was stopped");
  }

  private static void assertActuatorIsOnItsOwnPort(URI url, URI management) throws IOException {
    assertThat(HTTP.get(url, "/actuator/health").status()).isEqualTo(404);
    assertThat(HTTP.get(management, "/actuator/env").status()).isEqualTo(404);
    assertThat(HTTP.get(management, "/actuator/info").text())
        .contains(System.getProperty("isobar.version"));
    assertThat(HTTP.get(management, "/actuator/prometheus").text())
        .containsPattern("http_server_requests_seconds_count.*uri=\"/api/v1/jobs/\\{id}\"")
        .doesNotContain("counted", "hunter2");
    try (Socket socket =
        send(management, "GET /actuator/info HTTP/1.0\r\nHost: other.example\r\n\r\n")) {
      assertThat(lines(socket).readLine()).contains("403");
    }
  }

  /**
   * A request that is under way is answered, and an open event stream does not hold the stop up.
   */
  private static void assertStopsGracefully(ServiceProcess broker, URI url) throws Exception {
    String job = "{\"duration\": 1}";
    String head =
        "POST /api/v1/jobs HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            + "Expect: 100-continue\r\nContent-Length: "
            + job.length();
    try (Socket stream = send(url, "GET /api/v1/events HTTP/1.0\r\nHost: localhost\r\n\r\n");
        Socket request = send(url, head + "\r\n\r\n")) {
      BufferedReader answer = lines(request);
      assertThat(lines(stream).readLine()).contains("200");
      assertThat(answer.readLine()).contains("100");

      broker.terminate();
      broker.awaitLog("(Commencing graceful shutdown)");
      request.getOutputStream().write(job.getBytes(UTF_8));

      assertThat(answer.lines().filter(line -> line.startsWith("HTTP")).findFirst().orElseThrow())
          .contains("202");
      broker.awaitExit();
      assertThat(broker.log()).contains("Graceful shutdown complete");
    }
  }

  private static Socket send(URI url, String text) throws IOException {
    Socket socket = new Socket(url.getHost(), url.getPort());
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }

  private static BufferedReader lines(Socket socket) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
  }
}
