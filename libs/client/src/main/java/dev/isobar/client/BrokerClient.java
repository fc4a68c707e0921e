package dev.isobar.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.result.Result;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Uses a broker's REST API. While the broker is away or full, it waits and tries again. */
public final class BrokerClient {
  private static final Duration TIMEOUT = Api.MAX_WAIT.plusSeconds(10);
  private static final long PAUSE_MILLIS = 250;
  private static final int TOO_MANY_REQUESTS = 429;

  private final URI url;
  private final HttpCaller http;
  private final Duration maxOutage;

  /**
   * {@code maxOutage} is how long the broker may be unreachable; a full one is always waited for.
   */
  public BrokerClient(URI url, @Nullable Secret token, Duration maxOutage) {
    this(url, new HttpCaller(token, TIMEOUT), maxOutage);
  }

  private BrokerClient(URI url, HttpCaller http, Duration maxOutage) {
    this.url = url;
    this.http = http;
    this.maxOutage = maxOutage;
  }

  /** A client of the same broker that fails at once while it is away. */
  BrokerClient withoutRetries() {
    return new BrokerClient(url, http, Duration.ZERO);
  }

  public FederationInfo federation() throws IOException, InterruptedException {
    return get("/federation", FederationInfo.class);
  }

  public List<SiteStatus> sites() throws IOException, InterruptedException {
    return get("/sites", SiteList.class).sites();
  }

  public Result summary() throws IOException, InterruptedException {
    return get("/summary", Result.class);
  }

  /** The result of a range of model time, in seconds. */
  public Result summary(double from, double to) throws IOException, InterruptedException {
    return get("/summary" + range(from, to), Result.class);
  }

  /** Copies the CSV trace of what arrived in a range. It is not tried again. */
  public void trace(double from, double to, OutputStream out) throws IOException {
    HttpURLConnection connection = stream("/trace" + range(from, to));
    try {
      if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
        throw new IOException(
            "the broker at "
                + url
                + " refuses: "
                + JsonMapper.shared()
                    .readTree(connection.getErrorStream())
                    .path("detail")
                    .asString());
      }
      try (InputStream trace = connection.getInputStream()) {
        trace.transferTo(out);
      }
    } finally {
      connection.disconnect();
    }
  }

  private static String range(double from, double to) {
    return "?from="
        + BigDecimal.valueOf(from).toPlainString()
        + "&to="
        + BigDecimal.valueOf(to).toPlainString();
  }

  public JobResponse job(String id) throws IOException, InterruptedException {
    return get(pathOf(id), JobResponse.class);
  }

  /**
   * Sends a job, and returns it once it has started or ended, or after {@code wait}. It needs an
   * id, or a retry could submit it twice.
   */
  public JobResponse submitAndWait(JobRequest job, Duration wait)
      throws IOException, InterruptedException {
    return read(call("POST", "/jobs?wait=" + wait.toMillis() + "ms", job), JobResponse.class);
  }

  /** Completes a call now, and returns it with its real length. */
  public JobResponse hangUp(String id) throws IOException, InterruptedException {
    return read(call("POST", pathOf(id) + "/hangup", new HangUpRequest(null)), JobResponse.class);
  }

  /** Starts the lease of a call with no duration again. */
  public JobResponse renew(String id) throws IOException, InterruptedException {
    return read(call("POST", pathOf(id) + "/renew", Map.of()), JobResponse.class);
  }

  private static String pathOf(String jobId) {
    return "/jobs/" + URLEncoder.encode(jobId, UTF_8).replace("+", "%20");
  }

  /** Sends jobs as one batch. Each needs an id, or a retry could submit it twice. */
  public void submit(List<JobRequest> jobs) throws IOException, InterruptedException {
    submit(jobs, () -> {});
  }

  /** The same, and runs {@code whenStuck} whenever the broker is again found away or full. */
  void submit(List<JobRequest> jobs, Runnable whenStuck) throws IOException, InterruptedException {
    call("POST", "/jobs/batch", new BatchRequest(jobs), whenStuck);
  }

  public PolicyResponse policies() throws IOException, InterruptedException {
    return get("/policy", PolicyResponse.class);
  }

  public void changePolicies(PolicyPair pair) throws IOException, InterruptedException {
    call("PUT", "/policy", PolicyResponse.changeTo(pair));
  }

  /** Returns once no change of policies is waiting for servers to wake. */
  public void awaitPolicies() throws IOException, InterruptedException {
    while (policies().waiting() != null) {
      Thread.sleep(PAUSE_MILLIS);
    }
  }

  /** Runs a what-if study to its end. It waits while the broker runs another. */
  public WhatIfResponse whatIf(WhatIfRequest request) throws IOException, InterruptedException {
    WhatIfResponse study = read(call("POST", "/what-if", request), WhatIfResponse.class);
    while (study.state().equals(Labels.of(WhatIfResponse.State.RUNNING))) {
      Thread.sleep(PAUSE_MILLIS);
      study = get("/what-if/" + study.id(), WhatIfResponse.class);
    }
    return study;
  }

  /** The path is what follows {@code /api/v1}. The type may be {@code JsonNode}. */
  public <T> T get(String path, Class<T> type) throws IOException, InterruptedException {
    return read(call("GET", path, null), type);
  }

  private <T> T read(byte[] body, Class<T> type) {
    try {
      return JsonMapper.shared().readValue(body, type);
    } catch (JacksonException e) {
      throw new BadInput(url + " does not answer as an Isobar broker does", e);
    }
  }

  /** A request that is not sent yet, for an answer that is read as it comes. */
  public HttpURLConnection stream(String path) throws IOException {
    return http.request("GET", url, Api.ROOT + path);
  }

  /**
   * Sends a request that is safe to repeat, and returns the answer's body. A refusal is a {@link
   * BadInput} with the broker's reason.
   */
  public byte[] call(String method, String path, @Nullable Object json)
      throws IOException, InterruptedException {
    return call(method, path, json, () -> {});
  }

  private byte[] call(String method, String path, @Nullable Object json, Runnable whenStuck)
      throws IOException, InterruptedException {
    byte[] body = json == null ? null : JsonMapper.shared().writeValueAsBytes(json);
    Instant heardAt = Instant.now();
    for (int failures = 0; ; failures++) {
      try {
        HttpCaller.Answer answer = http.call(method, url, Api.ROOT + path, body);
        if (answer.ok()) {
          return answer.body();
        } else if (answer.status() == TOO_MANY_REQUESTS) {
          heardAt = Instant.now();
        } else if (answer.status() < HttpURLConnection.HTTP_INTERNAL_ERROR) {
          throw new BadInput("the broker at " + url + " refuses: " + answer.problem());
        } else {
          throw new IOException(answer.problem());
        }
      } catch (IOException e) {
        if (Duration.between(heardAt, Instant.now()).compareTo(maxOutage) >= 0) {
          throw new IOException("cannot reach the broker at " + url + ": " + e.getMessage(), e);
        }
      }
      // One failure says little: a request times out if this process is paused.
      if (failures > 0) {
        whenStuck.run();
      }
      Thread.sleep(PAUSE_MILLIS);
    }
  }
}
