package dev.isobar.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.isobar.client.Api;
import dev.isobar.client.HttpCaller;
import dev.isobar.client.JobRequest;
import dev.isobar.client.PolicyFault;
import dev.isobar.client.WhatIfRequest;
import dev.isobar.client.WhatIfResponse;
import dev.isobar.core.model.JobState;
import dev.isobar.core.result.Result;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.kit.wire.FaultReport;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Makes every call of the API, and validates each request that is taken and each answer. */
class OpenApiTest {
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
  private static final String TOKEN = "the-token";

  private final Set<String> called = new TreeSet<>();
  private LiveFederation federation;
  private JsonNode description;

  @Test
  void everyAnswerFitsTheDescription() throws Exception {
    FederationConfig config =
        Client.config(
            """
        sites:
          - {name: eu, servers: 2, coresPerProcessor: 2, features: [gpu], carbon: 300, electricityPrice: 0.2, address: 'sip:127.0.0.1:5070'}
          - {name: us, coresPerProcessor: 2}
        policy: least-loaded
        """);
    try (LiveFederation started =
        LiveFederation.start(
            config, Settings.NONE.with("ISOBAR_SPEED", "100").with("ISOBAR_TOKEN", TOKEN))) {
      federation = started;
      description =
          JSON.readTree(
              new HttpCaller(null, Duration.ofMinutes(1))
                  .get(federation.url(), "/v3/api-docs")
                  .body());
      forbidUndescribedFields(description.at("/components/schemas"));

      call("GET /summary", "", null, 200);
      calls();
      jobs();
      sites();
      whatIf();
      policies();
      call("GET /summary", "", null, 200);
      call("GET /federation", "", null, 200);
      events();
      errors();
    }
    Set<String> described = new TreeSet<>();
    description
        .get("paths")
        .forEachEntry(
            (path, item) ->
                item.propertyNames()
                    .forEach(
                        method ->
                            described.add(
                                method.toUpperCase(Locale.ROOT)
                                    + " "
                                    + path.substring(Api.ROOT.length()))));
    assertThat(called).isEqualTo(described);
    assertThat(description.at("/components/schemas/Job/properties/state/enum"))
        .hasSize(JobState.values().length);
    assertThat(violations(reference("Page"), JSON.readTree("{\"jobs\": [{\"state\": \"lost\"}]}")))
        .isNotEmpty();
  }

  private void calls() throws Exception {
    String job =
        "{'id': 'open', 'kind': 'voip', 'origin': 'eu', 'pinned': true, 'patience': 3600, 'lease': 1e6, 'codec': 'opus'}";
    JsonNode started = call("POST /jobs", "?wait=30s", job, 202);
    assertThat(started.get("state").asString()).isEqualTo("running");
    assertThat(started.get("address").asString()).isEqualTo("sip:127.0.0.1:5070");
    assertThat(started.get("codec").asString()).isEqualTo("opus");
    assertThat(started.has("mos")).isFalse();
    assertThat(federation.client().renew("open").leaseEnd())
        .isGreaterThanOrEqualTo(started.get("leaseEnd").asDouble());
    call("POST /jobs/{id}/renew", "open", null, 200);
    JsonNode ended = call("POST /jobs/{id}/hangup", "open", "{'ago': 0}", 200);
    assertThat(ended.get("duration").asDouble())
        .isCloseTo(ended.get("end").asDouble() - ended.get("start").asDouble(), within(1e-6));
    assertThat(federation.client().hangUp("open").end()).isEqualTo(ended.get("end").asDouble());
    call("POST /jobs/{id}/renew", "open", null, 409);
    call("POST /jobs/{id}/hangup", "none", null, 404);

    JobRequest forgotten =
        JSON.readValue(
            "{\"id\": \"forgotten\", \"kind\": \"voip\", \"patience\": 3600, \"lease\": 0.5}",
            JobRequest.class);
    assertThat(federation.client().submitAndWait(forgotten, Api.MAX_WAIT).start()).isNotNull();
    new Client(federation).await("/jobs/forgotten", "/expired", "true");
  }

  private void jobs() throws Exception {
    String call =
        "{'id': 'call', 'kind': 'voip', 'duration': 1, 'patience': 3600, 'codec': 'g729'}";
    call("POST /jobs", "", call, 202);
    call("POST /jobs", "", call, 200);
    call("POST /jobs", "", "{'id': 'call', 'duration': 2}", 409);
    call(
        "POST /jobs/batch",
        "",
        """
        {'jobs': [
          {'id': 'full', 'duration': 1, 'origin': 'eu', 'group': 'g', 'deadline': 1000, 'requires': ['gpu'], 'talksTo': {'call': 2}},
          {'id': 'long', 'duration': 1e6, 'origin': 'eu', 'pinned': true, 'cores': 4},
          {'id': 'behind', 'duration': 1, 'origin': 'eu', 'pinned': true},
          {'id': 'huge', 'duration': 1, 'cores': 99, 'task': {'name': 'primes', 'arguments': {'below': 10}}}]}
        """,
        202);
    call("POST /jobs/batch", "", "{'jobs': [{'id': 'call', 'duration': 2}]}", 409);
    Client client = new Client(federation);
    client.awaitState("call", "completed");
    client.awaitState("full", "completed");
    client.awaitState("long", "running");
    client.awaitState("behind", "queued");
    call("GET /jobs/{id}", "call", null, 200);
    call("GET /jobs/{id}", "none", null, 404);
    call("GET /jobs", "", null, 200);
    call("GET /jobs", "?limit=1", null, 200);
    call("GET /jobs", "?state=lost", null, 400);
    call("DELETE /jobs/{id}", "call", null, 409);
    call("POST /jobs/{id}/hangup", "long", null, 409);
  }

  private void sites() throws Exception {
    Client client = new Client(federation);
    client.await("/sites/eu", "/node/queue/0/id", "behind");
    client.await("/sites/eu", "/balancer/reports/0/queued", "1");
    JsonNode site = call("GET /sites/{name}", "eu", null, 200);
    assertThat(site.at("/node/servers").findValuesAsString("state"))
        .containsExactly("busy", "busy");
    assertThat(site.at("/balancer/reports/0/ageSeconds").isNumber()).isTrue();
    call("DELETE /jobs/{id}", "long", null, 200);

    call("GET /sites", "", null, 200);
    call("POST /sites/{name}/drain", "us", null, 200);
    call("POST /sites/{name}/resume", "us", null, 200);
    call("POST /sites/{name}/kill", "us", null, 204);
    assertThat(call("GET /sites/{name}", "us", null, 200).get("unreachable").propertyNames())
        .containsExactly("balancer", "node");
    call("POST /sites/{name}/revive", "us", null, 204);
    call("GET /sites/{name}", "mars", null, 404);
  }

  private void whatIf() throws Exception {
    assertThat(call("GET /summary", "?from=0", null, 200).at("/jobs/submitted").asInt())
        .isPositive();
    Result whole = federation.client().summary();
    Result range = federation.client().summary(0, 1e9);
    assertThat(range.jobs().submitted()).isEqualTo(whole.jobs().submitted());
    assertThat(call("GET /trace", "?to=1d", null, 200).asString().lines())
        .hasSize(1 + (int) whole.jobs().submitted());
    ByteArrayOutputStream trace = new ByteArrayOutputStream();
    federation.client().trace(0, 1e9, trace);
    assertThat(trace.toString(UTF_8)).contains(",full,batch,1,1,eu,1,0,g,1000,gpu,,call:2,");
    call("GET /trace", "?form=0", null, 400);

    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String stuck = "{'policies': ['remote:url=http://127.0.0.1:" + silent.getLocalPort() + "/']}";
      String id = call("POST /what-if", "", stuck, 202).get("id").asString();
      call("POST /what-if", "", stuck, 429);
      call("GET /what-if/{id}/report", id, null, 409);
      assertThat(call("DELETE /what-if/{id}", id, null, 200).get("state").asString())
          .isEqualTo("cancelled");
    }

    WhatIfResponse study =
        federation
            .client()
            .whatIf(WhatIfRequest.of(0, 1e9, "<blink>=random+idle-timeout:after=1s"));
    assertThat(study.error()).isNull();
    assertThat(study.result().policies())
        .allMatch(entry -> entry.figures().containsKey("floor.energyJoules"))
        .allMatch(entry -> entry.inForce() == entry.label().equals("least-loaded"))
        .extracting(WhatIfResponse.Entry::label)
        .containsExactlyInAnyOrder("<blink>", "least-loaded");
    call("GET /what-if/{id}", study.id(), null, 200);
    call("GET /what-if/{id}", "none", null, 404);
    assertThat(call("GET /what-if/{id}/report", study.id(), null, 200).asString())
        .contains("The floor", "which is in force", "&lt;blink&gt;")
        .doesNotContain("<blink>");
  }

  private void policies() throws Exception {
    call("GET /policies", "", null, 200);
    call(
        "PUT /policy",
        "",
        "{'policy': 'random', 'powerPolicy': {'name': 'idle-timeout', 'after': 60}}",
        200);
    call("PUT /policy", "", "{'powerPolicy': null}", 200);
    call("PUT /policy", "", "{'policy': 'nonsense'}", 400);
    federation
        .broker()
        .current()
        .policyFailed(new FaultReport(new PolicyFault("random", "eu", 1, "a test"), true));
    assertThat(call("GET /policy", "", null, 200).has("setAside")).isTrue();
  }

  private void events() throws Exception {
    called.add("GET /events");
    JsonNode schema =
        operation("GET /events").at("/responses/200/content/text~1event-stream/schema");
    HttpURLConnection stream = federation.client().stream("/events");
    stream.setRequestProperty("Last-Event-ID", "0");
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(stream.getInputStream(), UTF_8))) {
      assertThat(lines.lines().filter(line -> line.startsWith("data: ")).limit(10))
          .allSatisfy(
              line -> assertThat(violations(schema, JSON.readTree(line.substring(6)))).isEmpty());
      stream.disconnect();
    }
  }

  private void errors() throws Exception {
    assertThat(call("GET /jobs/{id}", "a|b", null, 400).get("detail").asString())
        .contains("percent-encode");
    call("POST /jobs", "", "{'duration': -1}", 400);
    call("POST /jobs", "", " ".repeat(300_000), 413);
    call("POST /jobs", "", "{}", 415, TOKEN, "text/plain");
    call("GET /sites", "", null, 401, "a-guess", "application/json");
    federation.broker().crash();
    call("GET /summary", "", null, 503);
  }

  private JsonNode call(String operation, String variable, String json, int status)
      throws Exception {
    return call(operation, variable, json, status, TOKEN, "application/json");
  }

  /**
   * On a socket, because clients will not send a malformed path. Single quotes stand for double
   * ones.
   */
  private JsonNode call(
      String operation, String variable, String json, int status, String token, String type)
      throws Exception {
    called.add(operation);
    String body = json == null ? "" : json.replace('\'', '"');
    String line =
        (operation.contains("{")
                ? operation.replaceAll("\\{\\w+}", variable)
                : operation + variable)
            .replace(" ", " " + Api.ROOT);
    String[] answer;
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), federation.url().getPort())) {
      socket
          .getOutputStream()
          .write(
              "%s HTTP/1.0\r\nAuthorization: Bearer %s\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s"
                  .formatted(line, token, type, body.length(), body)
                  .getBytes(UTF_8));
      answer = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
    }
    assertThat(answer[0]).as(line + ": " + answer[1]).startsWith("HTTP/1.1 " + status);
    if (json != null && status < 300) {
      assertThat(
              violations(
                  operation(operation).at("/requestBody/content/application~1json/schema"),
                  JSON.readTree(body)))
          .as(line)
          .isEmpty();
    }
    JsonNode response = operation(operation).at("/responses/" + status);
    assertThat(response.isObject()).as("%s is described with %d", operation, status).isTrue();
    response
        .path("headers")
        .propertyNames()
        .forEach(header -> assertThat(answer[0]).contains(header + ": "));
    if (answer[1].isEmpty()) {
      assertThat(response.has("content")).isFalse();
      return JSON.nullNode();
    }
    String contentType = answer[0].replaceAll("(?s).*Content-Type: ([\\w/+]+).*", "$1");
    if (contentType.startsWith("text/")) {
      assertThat(response.path("content").has(contentType)).isTrue();
      return JSON.stringNode(answer[1]);
    }
    JsonNode parsed = JSON.readTree(answer[1]);
    assertThat(violations(response.path("content").path(contentType).path("schema"), parsed))
        .as(line + ": " + parsed)
        .isEmpty();
    return parsed;
  }

  private JsonNode operation(String operation) {
    String[] parts = operation.split(" ", 2);
    return description.get("paths").get(Api.ROOT + parts[1]).get(parts[0].toLowerCase(Locale.ROOT));
  }

  private static JsonNode reference(String name) {
    return JSON.createObjectNode().put("$ref", "#/components/schemas/" + name);
  }

  private List<?> violations(JsonNode schema, JsonNode value) {
    assertThat(schema.has("$ref")).as("a named schema, not %s", schema).isTrue();
    ObjectNode root =
        JSON.createObjectNode()
            .put("$ref", schema.get("$ref").asString().replace("components/schemas", "$defs"));
    root.set(
        "$defs",
        JSON.readTree(
            description
                .at("/components/schemas")
                .toString()
                .replace("#/components/schemas", "#/$defs")));
    return SCHEMAS.getSchema(root).validate(value);
  }

  /**
   * The description itself leaves room for new fields, so that a generated client outlives an
   * upgrade.
   */
  private static void forbidUndescribedFields(JsonNode schemas) {
    schemas.forEach(schema -> ((ObjectNode) schema).put("additionalProperties", false));
  }
}
