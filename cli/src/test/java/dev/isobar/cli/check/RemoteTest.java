package dev.isobar.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.isobar.cli.Invocation;
import dev.isobar.cli.compare.Studies;
import dev.isobar.text.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The {@code remote} policy in simulations, against an endpoint of the test's own. */
class RemoteTest {
  private static final String ONE_JOB =
      """
      sites: [{name: a, coresPerProcessor: 1}, {name: b, coresPerProcessor: 4, speed: 2}]
      network: {delay: 50ms}
      workload: [{generate: {origin: a, count: 1, ratePerSecond: 1, duration: 10s}}]
      """;

  @TempDir Path folder;
  private final List<JsonNode> questions = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @AfterEach
  void stop() {
    if (server != null) {
      server.stop(0);
    }
  }

  @Test
  void aJobGoesWhereTheEndpointSays() throws IOException {
    String policy = serve(200, question -> "{\"placements\": [\"b\"]}");

    JsonNode findings = Studies.of(folder, ONE_JOB).json("--seeds 1 --policies mine=" + policy);

    assertThat(Studies.mean(findings, 0, "mine", "flowSeconds.mean")).isEqualTo(0.05 + 10 / 2.0);
    assertThat(questions).hasSize(1);
    assertThat(questions.get(0).at("/jobs/0/eligible").toString()).isEqualTo("[\"a\",\"b\"]");
    assertThat(questions.get(0).at("/sites/1/delay").asDouble()).isEqualTo(0.05);
  }

  @Test
  void keepsTheProperties() throws IOException {
    String policy =
        serve(
            200,
            question ->
                Json.mapper()
                    .writeValueAsString(
                        Map.of(
                            "placements",
                            question
                                .get("jobs")
                                .valueStream()
                                .map(job -> job.at("/eligible/0"))
                                .toList())));

    Invocation run = Invocation.of("check", policy, "--seeds", 2);

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(questions).hasSizeGreaterThan(20);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          500 | {} | status 500
          302 | {} | status 302
          200 | {"placements": []} | must list 1 site
          200 | {"placements": ["c"]} | "c" is not a site
          200 | <html> | Unexpected character
          """)
  void aBadAnswerStopsASimulationInsteadOfPassingForLocal(int status, String body, String message)
      throws IOException {
    Invocation run =
        Studies.of(folder, ONE_JOB).compare("out", "--policies " + serve(status, question -> body));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("policy remote failed", message).doesNotContain("\tat ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"file:jobs.csv", "localhost", "http://", "http://me:secret@example.invalid/"})
  void refusesWhatIsNoPlainHttpAddress(String url) {
    Invocation run = Invocation.of("check", "mine=remote:url=" + url);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("url").doesNotContain("secret");
  }

  private String serve(int status, Function<JsonNode, String> answer) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          JsonNode question = Json.mapper().readTree(exchange.getRequestBody());
          questions.add(question);
          byte[] body = answer.apply(question).getBytes(UTF_8);
          // A lasting connection would wait 40 ms for each body, by Nagle's algorithm.
          exchange.getResponseHeaders().set("Connection", "close");
          exchange.sendResponseHeaders(status, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    return "remote:url=http://localhost:" + server.getAddress().getPort() + "/";
  }
}
