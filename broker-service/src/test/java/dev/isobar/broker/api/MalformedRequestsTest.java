package dev.isobar.broker.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.broker.ActiveBroker;
import dev.isobar.broker.api.LoneBroker.Answer;
import dev.isobar.core.catalog.Parameters;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.field.JobField;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.policy.Provider;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Whatever comes, the answer is no 5xx, and the broker that took it is still the one running. */
class MalformedRequestsTest {
  private static final List<String> FIELDS = JobFields.ALL.stream().map(JobField::name).toList();
  private static LoneBroker broker;
  private static ActiveBroker incarnation;

  @BeforeContainer
  static void start() throws IOException {
    broker = new LoneBroker(Map.of());
    incarnation = broker.service.current();
  }

  @AfterContainer
  static void stop() throws IOException {
    broker.close();
  }

  @Property(seed = "1", tries = 600)
  void jobsWithAnyValuesInAnyFields(@ForAll("jobs") String job, @ForAll boolean inBatch) {
    String body = inBatch ? "{\"jobs\": [" + job + "]}" : job;
    assertProblemOrSuccess(
        broker.send("POST", "/api/v1/jobs" + (inBatch ? "/batch" : ""), body.getBytes(UTF_8)));
  }

  @Property(seed = "2", tries = 300)
  void policiesWithAnyParameters(@ForAll("policies") String change) {
    assertProblemOrSuccess(broker.send("PUT", "/api/v1/policy", change.getBytes(UTF_8)));
  }

  @Property(seed = "3", tries = 400)
  void damagedBodies(@ForAll("takesBody") String call, @ForAll("damaged") byte[] body) {
    String[] parts = call.split(" ", 2);
    assertProblemOrSuccess(broker.send(parts[0], parts[1], body));
  }

  @Property(seed = "6", tries = 100)
  void damagedFrameBatches(@ForAll("damaged") byte[] body) {
    assertThat(
            broker
                .send(
                    "POST",
                    "/internal/frames",
                    body,
                    "Authorization",
                    "Bearer " + LoneBroker.SECRET)
                .status())
        .isIn(400, 409);
  }

  @Property(seed = "4", tries = 800)
  void anyMethodPathQueryAndHeader(
      @ForAll("methods") String method,
      @ForAll("targets") String target,
      @ForAll("headers") String header,
      @ForAll("words") String value) {
    Answer answer =
        broker.send(
            method, target, "{}", header, value, "Authorization", "Bearer " + LoneBroker.SECRET);
    assertThat(answer.status()).as(answer.text()).isLessThan(500);
  }

  @Property(seed = "5", tries = 50)
  void anyPositionInTheEventStream(@ForAll("words") String position) {
    assertThat(broker.send("HEAD", "/api/v1/events", "", "Last-Event-ID", position).status())
        .isIn(200, 400);
  }

  private static void assertProblemOrSuccess(Answer answer) {
    assertThat(answer.status()).as(answer.text()).isLessThan(500);
    if (answer.status() >= 400) {
      assertThat(answer.at("/detail"))
          .isNotBlank()
          .doesNotContain("dev.isobar", "java.lang", "Exception");
    }
    assertThat(broker.service.current()).isSameAs(incarnation);
  }

  @Provide
  Arbitrary<String> jobs() {
    return objects(Arbitraries.of(FIELDS), values())
        .map(
            job ->
                job.contains("\"duration\"") || job.length() == 2
                    ? job
                    : "{\"duration\": 1," + job.substring(1));
  }

  @Provide
  Arbitrary<String> policies() {
    PolicyCatalog catalog = PolicyCatalog.installed();
    Arbitrary<Provider<?>> providers =
        Arbitraries.of(
            Stream.<Provider<?>>concat(
                    catalog.policies().stream(), catalog.powerPolicies().stream())
                .toList());
    Arbitrary<String> withParameter =
        providers.flatMap(
            provider -> {
              List<String> names =
                  Stream.concat(
                          Stream.of("unknown"),
                          Parameters.describe(provider.defaults()).stream()
                              .map(Parameters.Description::name))
                      .toList();
              return Combinators.combine(Arbitraries.of(names), values())
                  .as(
                      (name, value) ->
                          "{\"name\": \""
                              + provider.name()
                              + "\", \""
                              + name
                              + "\": "
                              + value
                              + "}");
            });
    return objects(
        Arbitraries.of("policy", "powerPolicy"), Arbitraries.oneOf(withParameter, values()));
  }

  @Provide
  Arbitrary<byte[]> damaged() {
    Arbitrary<byte[]> edited =
        Combinators.combine(
                Arbitraries.oneOf(jobs(), values()),
                Arbitraries.integers().greaterOrEqual(0),
                Arbitraries.bytes(),
                Arbitraries.of(true, false))
            .as(
                (json, position, replacement, cut) -> {
                  byte[] bytes = json.getBytes(UTF_8);
                  bytes[position % bytes.length] = replacement;
                  return cut ? Arrays.copyOf(bytes, position % bytes.length) : bytes;
                });
    return Arbitraries.oneOf(edited, Arbitraries.bytes().array(byte[].class).ofMaxSize(40));
  }

  @Provide
  Arbitrary<String> takesBody() {
    return Arbitraries.of("POST /api/v1/jobs", "POST /api/v1/jobs/batch", "PUT /api/v1/policy");
  }

  @Provide
  Arbitrary<String> methods() {
    return Arbitraries.of(
        "GET", "GET", "GET", "POST", "PUT", "DELETE", "PATCH", "OPTIONS", "HEAD", "TRACE", "BREW");
  }

  @Provide
  Arbitrary<String> targets() {
    Arbitrary<String> paths =
        Arbitraries.of(
            "/api/v1/jobs",
            "/api/v1/jobs/*",
            "/api/v1/sites/*/drain",
            "/api/v1/sites/*/kill",
            "/api/v1/policy",
            "/api/v1/policies",
            "/api/v1/federation",
            "/api/v1/*",
            "/*",
            "/",
            "/webjars/*",
            "/swagger-ui/*",
            "/swagger-ui.html",
            "/v3/api-docs/*",
            "/actuator/health/*",
            "/actuator/prometheus",
            "/internal/terms",
            "/internal/directory");
    Arbitrary<String> parameters =
        Arbitraries.of(
            "state",
            "site",
            "kind",
            "prefix",
            "order",
            "after",
            "limit",
            "digest",
            "includedNames",
            "");
    return Combinators.combine(paths, words(), parameters, words())
        .as(
            (path, word, name, value) ->
                path.replace("*", word) + (name.isEmpty() ? "" : "?" + name + "=" + value));
  }

  @Provide
  Arbitrary<String> headers() {
    return Arbitraries.of(
        "Accept",
        "Content-Type",
        "Host",
        "Origin",
        "Range",
        "If-Modified-Since",
        "Accept-Language",
        "Cookie",
        "X-None");
  }

  @Provide
  Arbitrary<String> words() {
    return Arbitraries.of(
        "",
        "eu",
        "0",
        "-1",
        "1e3",
        "99999999999999999999",
        "NaN",
        "%00",
        "%ff",
        "%",
        "%zz",
        "%25",
        "%2F",
        "..",
        ";",
        ",",
        "a,b",
        "%27%20OR%201",
        "%F0%9F%98%80",
        "text/html",
        "application/xml",
        "*/*",
        "application/*",
        "application/json;charset=nope",
        "multipart/form-data",
        "application/x-www-form-urlencoded",
        "bytes=9-1",
        "http://[",
        "x".repeat(3000));
  }

  private static Arbitrary<String> values() {
    Arbitrary<String> scalars =
        Arbitraries.of(
            "0",
            "1",
            "-1",
            "-0.0",
            "0.5",
            "1e-400",
            "1e8",
            "3153600000",
            "1e308",
            "1e999",
            "NaN",
            "-Infinity",
            "9".repeat(30),
            "9".repeat(2000),
            "true",
            "null",
            "[]",
            "{}",
            "\"\"",
            "\"eu\"",
            "\"voip\"",
            "\"gpu\"",
            "\"g729\"",
            "\"1e9999999999\"",
            "\"30s\"",
            "\"\\u0000\"",
            "\"\\udc00\"",
            "\"" + "x".repeat(201) + "\"",
            "\"" + "x".repeat(300_000) + "\"",
            "[".repeat(20) + "]".repeat(20));
    return Arbitraries.oneOf(
        scalars,
        scalars,
        scalars.list().ofMaxSize(3).map(items -> "[" + String.join(",", items) + "]"),
        objects(
            Arbitraries.of("name", "arguments", "", "x"),
            Arbitraries.oneOf(scalars, objects(Arbitraries.just("k"), scalars))));
  }

  private static Arbitrary<String> objects(Arbitrary<String> names, Arbitrary<String> values) {
    return Combinators.combine(names, values)
        .as((name, value) -> "\"" + name + "\": " + value)
        .list()
        .ofMaxSize(2)
        .map(fields -> "{" + String.join(",", fields) + "}");
  }
}
