package dev.isobar.broker.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.broker.api.LoneBroker.Answer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ApiTest {
  private static final String JOBS = "/api/v1/jobs";
  private static LoneBroker broker;

  @BeforeAll
  static void start() throws IOException {
    broker = new LoneBroker(Map.of());
  }

  @AfterAll
  static void stop() throws IOException {
    broker.close();
  }

  @Test
  void theSameJobAgainIsHarmlessAndAnotherWithItsIdIsAConflict() {
    Answer first = broker.send("POST", JOBS, "{'id': 'twice', 'duration': 5}");
    Answer again = broker.send("POST", JOBS, "{'cores': 1, 'duration': 5.0, 'id': 'twice'}");
    Answer other = broker.send("POST", JOBS, "{'id': 'twice', 'duration': 6}");

    assertThat(List.of(first.status(), again.status(), other.status()))
        .containsExactly(202, 200, 409);
    assertThat(again.json()).isEqualTo(first.json());
    assertThat(other.at("/field")).isEqualTo("id");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{} | policies",
        "{'policies': ['local', 'nonsense']} | policies[1]",
        "{'policies': ['local:speed=1']} | policies[0]",
        "{'policies': ['a=local', 'a=random']} | policies[1]",
        "{'policies': ['remote:url=http://unlisted.invalid/']} | policies[0]",
        "{'policies': ['local'], 'rank': 'beauty'} | rank",
        "{'policies': ['local'], 'goals': ['lost']} | goals",
        "{'policies': ['local'], 'seeds': 11} | seeds",
        "{'policies': ['local'], 'seeds': 1.5} | seeds",
        "{'policies': ['local'], 'from': -1} | from",
        "{'policies': ['local'], 'from': 1e9} | from",
        "{'policies': ['local'], 'from': 0, 'to': 0} | to",
        "{'policies': ['local'], 'to': 0.000001} | from",
        "{'policies': ['local'], 'form': 0} | form"
      })
  void aMistakeInAWhatIfIsRefusedByItsField(String body, String field) {
    Answer answer = broker.send("POST", "/api/v1/what-if", body);

    assertThat(answer.status()).isEqualTo(400);
    assertThat(answer.at("/field")).isEqualTo(field);
  }

  @Test
  void aJobMayBeAfterOneOfItsBatchOrARetainedOneAndIsCancelledWithIt() {
    String batch =
        "{'jobs': [{'id': 'w2', 'duration': 1, 'after': {'w1': 5}}, {'id': 'w1', 'duration': 1}]}";
    String third = "{'id': 'w3', 'duration': 1, 'after': ['w2']}";
    Answer sent = broker.send("POST", JOBS + "/batch", batch);
    Answer later = broker.send("POST", JOBS, third);

    assertThat(sent.json().get("jobs").findValuesAsString("id")).containsExactly("w2", "w1");
    assertThat(sent.at("/jobs/0/reason")).isEqualTo("it waits for the jobs that it is after");
    assertThat(later.at("/state")).isEqualTo("accepted");
    assertThat(later.json().get("dependencies").toString()).isEqualTo("{\"workflow\":\"w1\"}");
    assertThat(broker.send("POST", JOBS, third).status()).isEqualTo(200);

    broker.send("DELETE", JOBS + "/w1", "");

    Answer last = broker.get(JOBS + "/w3");
    assertThat(last.at("/reason")).isEqualTo("it is after job 'w2', which ended as cancelled");
    assertThat(last.at("/dependencies/waitedFor")).isEqualTo("w2");
    assertThat(broker.send("POST", JOBS, "{'duration': 1, 'after': ['w1']}").at("/state"))
        .isEqualTo("cancelled");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          x1     | forms a cycle: 'x1' after 'x2' after 'x1'
          x2     | forms a cycle: 'x2' after 'x2'
          nobody | of job 'x2' names 'nobody', and no job has that id
          """)
  void aCycleOrAnUnknownIdRefusesTheWholeBatchByName(String parent, String detail) {
    String batch =
        "{'jobs': [{'id': 'x0', 'duration': 1}, {'id': 'x1', 'duration': 1, 'after': ['x2']},"
            + " {'id': 'x2', 'duration': 1, 'after': ['%s']}]}".formatted(parent);

    Answer refusal = broker.send("POST", JOBS + "/batch", batch);

    assertThat(refusal.status()).isEqualTo(400);
    assertThat(refusal.at("/detail")).endsWith(detail);
    assertThat(broker.get(JOBS + "/x0").status()).isEqualTo(404);
  }

  @Test
  void clientsThatRaceWithOneIdMakeOneJob() {
    List<Integer> statuses =
        IntStream.range(0, 16)
            .mapToObj(
                n ->
                    CompletableFuture.supplyAsync(
                        () -> broker.send("POST", JOBS, "{'id': 'race', 'duration': 5}"),
                        work -> new Thread(work).start()))
            .toList()
            .stream()
            .map(answer -> answer.join().status())
            .toList();

    assertThat(statuses).containsOnly(200, 202).containsOnlyOnce(202);
  }

  @Test
  void aJobShowsEveryFieldThatItWasSentWith() {
    String sent =
        """
        {"id": "full", "kind": "batch", "duration": 0.0, "cores": 2.0, "origin": "eu", "estimate": 3.5,
         "patience": 4.0, "group": "g", "deadline": 60.0, "requires": ["gpu"], "pinned": true,
         "talksTo": {"peer": 2.0}, "task": {"name": "sum", "arguments": {"to": "9"}}, "memory": 512.0,
         "bandwidth": 0.064, "codec": "g729"}""";

    Answer shown = broker.get(broker.send("POST", JOBS, sent).headers().get("location"));

    assertThat(shown.json().properties())
        .containsAll(JsonMapper.shared().readTree(sent).properties());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<script>alert(1)</script>",
        "../../internal/terms",
        "a;b=c?d#e",
        "100%",
        "%2F",
        "a\\b",
        "é 😀+",
        "batch",
        "x.json",
        "line\nbreak"
      })
  void anyTextServesAsAnId(String id) {
    byte[] body = JsonMapper.shared().writeValueAsBytes(Map.of("id", id, "duration", 1));

    String location = broker.send("POST", JOBS, body).headers().get("location");

    assertThat(broker.get(location).at("/id")).isEqualTo(id);
    assertThat(broker.send("DELETE", location, "").at("/state")).isEqualTo("cancelled");
  }

  @Test
  void aSipCallIdServesToRenewAndHangUpWhateverTheBodysType() {
    String id = "a-.!%*_+`'~()<>:\\\"/[]?{}@[::1]";
    byte[] body = JsonMapper.shared().writeValueAsBytes(Map.of("id", id, "kind", "voip"));
    Answer sent = broker.send("POST", JOBS, body);
    String path = sent.headers().get("location");
    String form = "application/x-www-form-urlencoded";

    assertThat(sent.at("/lease")).isEqualTo("3600.0");
    assertThat(sent.json().has("duration")).isFalse();
    assertThat(broker.send("POST", path + "/hangup", "{'ago': -1}").at("/field")).isEqualTo("ago");
    assertThat(broker.send("POST", path + "/hangup", "{'at': 1}").at("/field")).isEqualTo("at");
    assertThat(broker.send("POST", path + "/renew", "{'lease': 1}").status()).isEqualTo(400);
    assertThat(broker.send("POST", path + "/hangup", "{}", "Content-Type", form).at("/id"))
        .isEqualTo(id);
    assertThat(broker.send("POST", path + "/renew", " ").at("/detail")).contains("already ended");
    assertThat(broker.send("POST", JOBS, body).status()).isEqualTo(200);
  }

  @Test
  void aWaitEndsAtItsLimitWithTheJobAsItStands() {
    Answer answer = broker.send("POST", JOBS + "?wait=1ms", "{'duration': 1}");

    assertThat(answer.status()).isEqualTo(202);
    assertThat(answer.at("/state")).isEqualTo("accepted");
    for (String wrong : List.of("31s", "soon", "-1", "")) {
      assertThat(broker.send("POST", JOBS + "?wait=" + wrong, "{'duration': 1}").at("/field"))
          .isEqualTo("wait");
    }
  }

  @Test
  void moreRequestsCanWaitThanTheWebServerHasThreads() throws IOException {
    byte[] job = "{\"id\": \"awaited\", \"duration\": 1}".getBytes(UTF_8);
    byte[] last = "{\"id\": \"after-the-waits\", \"duration\": 1}".getBytes(UTF_8);
    List<Socket> waiting = new ArrayList<>();
    for (int request = 0; request < 220; request++) {
      waiting.add(broker.request("POST", JOBS + "?wait=30s", job));
    }
    assertThat(broker.send("POST", JOBS, last).status()).isEqualTo(202);
    broker.await(() -> broker.send("DELETE", JOBS + "/awaited", "").status() == 200);

    for (Socket socket : waiting) {
      try (socket) {
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .contains("\"state\":\"cancelled\"");
      }
    }
  }

  @Test
  void aTasksArgumentsMayBeTypedAsNumbers() {
    Answer answer =
        broker.send(
            "POST", JOBS, "{'duration': 1, 'task': {'name': 'sum', 'arguments': {'to': 1e7}}}");

    assertThat(answer.at("/task/arguments/to")).isEqualTo("1e7");
  }

  @Test
  void aJobThatFitsNowhereIsRejectedWithItsReasonAndStaysSo() {
    Answer answer = broker.send("POST", JOBS, "{'id': 'wide', 'duration': 1, 'cores': 5}");

    assertThat(answer.status()).isEqualTo(202);
    assertThat(answer.at("/state")).isEqualTo("rejected");
    assertThat(answer.at("/reason")).contains("more cores");
    assertThat(broker.send("DELETE", JOBS + "/wide", "").status()).isEqualTo(409);
  }

  @Test
  void aBatchIsTakenWholeOrNotAtAll() {
    Answer bad =
        broker.send(
            "POST", JOBS + "/batch", "{'jobs': [{'id': 'b1', 'duration': 1}, {'duration': -1}]}");
    Answer clash =
        broker.send(
            "POST",
            JOBS + "/batch",
            "{'jobs': [{'id': 'b1', 'duration': 1}, {'id': 'b1', 'duration': 2}]}");

    assertThat(bad.at("/field")).isEqualTo("jobs[1].duration");
    assertThat(clash.status()).isEqualTo(409);
    assertThat(broker.get(JOBS + "/b1").status()).isEqualTo(404);

    Answer good =
        broker.send(
            "POST",
            JOBS + "/batch",
            "{'jobs': [{'id': 'b1', 'duration': 1}, {'id': 'b2', 'duration': 1}, {'id': 'b1', 'duration': 1}]}");

    assertThat(good.json().findValuesAsString("id")).containsExactly("b1", "b2", "b1");
    assertThat(broker.get(JOBS + "?prefix=b1").json().get("jobs")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                        | duration    | is required
          {'lease': 1}                              | lease       | is only for a call
          {'kind': 'voip', 'lease': 0}              | lease       | must be above 0
          {'kind': 'voip', 'duration': 1, 'lease': 1} | lease     | with no duration
          {'duration': -1}                          | duration    | not -1
          {'duration': NaN}                         | duration    | not NaN
          {'duration': 1e999}                       | duration    | not Infinity
          {'duration': '1'}                         | duration    | must be a number of seconds
          {'duration': 1, 'core': 1}                | core        | did you mean cores?
          {'duration': 1, 'cores': 1.5}             | cores       | whole number
          {'duration': 1, 'deadline': -0.000001}    | deadline    | must be from 0
          {'duration': 1, 'memory': -Infinity}      | memory      | must be from 0
          {'duration': 1, 'origin': 'ue'}           | origin      | is not a site
          {'duration': 1, 'kind': 'call'}           | kind        | batch, voip
          {'duration': 1, 'id': 7}                  | id          | must be text
          {'duration': 1, 'id': '..'}               | id          | cannot be
          {'duration': 1, 'id': 'a\\u0000'}         | id          | NUL
          {'duration': 1, 'group': '\\ud800'}       | group       | surrogate
          {'duration': 1, 'requires': 'gpu'}        | requires    | must be a list
          {'duration': 1, 'requires': ['a', null]}  | requires[1] | must not be null
          {'duration': 1, 'talksTo': {'a': true}}   | talksTo.a   | must be a number
          {'duration': 1, 'task': {}}               | task.name   | must have
          {'task': {'arguments': {'a': []}}}        | task.arguments.a | must be text
          """)
  void aBadFieldIsRefusedByName(String body, String field, String problem) {
    Answer answer = broker.send("POST", JOBS, body);

    assertThat(answer.status()).isEqualTo(400);
    assertThat(answer.headers()).containsEntry("content-type", "application/problem+json");
    assertThat(answer.at("/field")).isEqualTo(field);
    assertThat(answer.at("/detail")).contains(problem);
  }

  @Test
  void inputPastALimitIsRefused() {
    String tooMany =
        "{'jobs': [" + "{'duration': 1},".repeat(StrictJson.MAX_LIST) + "{'duration': 1}]}";

    assertThat(broker.send("POST", JOBS + "/batch", tooMany).at("/detail"))
        .isEqualTo("jobs has over 10000 entries");
    assertThat(broker.send("POST", JOBS, " ".repeat(JobsController.MAX_JOB_BYTES + 1)).status())
        .isEqualTo(413);
    assertThat(broker.send("PUT", "/api/v1/policy", "{'policy': " + "[".repeat(5000)).at("/detail"))
        .contains("nested over 8");
    assertThat(broker.get(JOBS + "?limit=1001").at("/field")).isEqualTo("limit");
    assertThat(broker.get(JOBS + "?status=queued").at("/detail")).contains("did you mean state?");
    assertThat(broker.get("/api/v1/summary?form=5").at("/detail")).contains("did you mean from?");
  }

  @Test
  void aPolicyThatIsLeftOutOfAChangeStays() {
    broker.send(
        "PUT", "/api/v1/policy", "{'powerPolicy': {'name': 'idle-timeout', 'after': '60s'}}");
    broker.send("PUT", "/api/v1/policy", "{'policy': 'random'}");
    Answer bad = broker.send("PUT", "/api/v1/policy", "{'policy': 'rondom', 'powerPolicy': null}");

    assertThat(bad.at("/detail")).contains("did you mean random?");
    Answer inForce = broker.get("/api/v1/policy");
    assertThat(
            List.of(
                inForce.at("/policy"),
                inForce.at("/powerPolicy"),
                inForce.at("/powerPolicyParameters/after")))
        .containsExactly("random", "idle-timeout", "60s");
    assertThat(broker.send("PUT", "/api/v1/policy", "{'powerPolicy': null}").at("/powerPolicy"))
        .isEqualTo("always-on");
  }

  @Test
  void aStreamResumesAfterItsLastEventEvenAcrossARestart() throws IOException {
    broker.send("POST", JOBS, "{'id': 'streamed', 'duration': 1}");
    long seen = broker.service.current().lastEvent();
    broker.send("DELETE", JOBS + "/streamed", "");
    broker.service.crash();
    Answer refusal = broker.send("POST", JOBS, "{'duration': 1}");
    int health = broker.get("/actuator/health").status();
    int liveness = broker.get("/actuator/health/liveness").status();
    broker.start();

    assertThat(List.of(refusal.status(), health, liveness)).containsExactly(503, 503, 200);
    assertThat(refusal.headers()).containsKey("retry-after");
    assertThat(firstData(seen)).contains("\"job\":\"streamed\"", "\"state\":\"cancelled\"");
    assertThat(firstData(seen + 1000))
        .as("a reader from another ledger is told of a gap")
        .contains("\"next\":" + (seen + 2));
  }

  @Test
  void openApiDescribesEveryCallAndField() {
    JsonNode description = broker.get("/v3/api-docs").json();

    assertThat(description.get("paths").propertyNames())
        .contains(
            JOBS,
            JOBS + "/batch",
            JOBS + "/{id}",
            "/api/v1/events",
            "/api/v1/sites",
            "/api/v1/policy",
            "/api/v1/summary")
        .allMatch(path -> path.startsWith("/api/v1/"));
    assertThat(description.at("/components/schemas/Job/properties").propertyNames())
        .contains("id", "duration", "state", "history");
    assertThat(broker.get("/swagger-ui/index.html").status()).isEqualTo(200);
  }

  private static String firstData(long lastSeen) throws IOException {
    try (Socket socket =
        broker.request("GET", "/api/v1/events", new byte[0], "Last-Event-ID", "" + lastSeen)) {
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
          .lines()
          .filter(line -> line.startsWith("data:"))
          .findFirst()
          .orElseThrow();
    }
  }
}
