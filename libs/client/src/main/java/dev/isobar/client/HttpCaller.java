package dev.isobar.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.core.model.InvalidField;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Blocking JSON requests on kept-alive connections. It uses {@link HttpURLConnection} because the
 * JDK's newer client hands each request between several threads, which small requests feel.
 */
public final class HttpCaller {
  /** A status and a body, whatever the status. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Answer(int status, byte[] body) {
    public boolean ok() {
      return status / 100 == 2;
    }

    public String text() {
      return new String(body, UTF_8);
    }

    /** The detail of a problem document, or else the status. */
    public String problem() {
      try {
        return JsonMapper.shared().readTree(body).path("detail").asString("status " + status);
      } catch (JacksonException notJson) {
        return "status " + status;
      }
    }
  }

  /** An address that has gone away, such as a deleted pod's, answers nothing at all. */
  private static final int CONNECT_MILLIS = 2000;

  private final @Nullable Secret token;
  private final int timeoutMillis;

  public HttpCaller(@Nullable Secret token, Duration timeout) {
    this.token = token;
    this.timeoutMillis = (int) timeout.toMillis();
  }

  /** Reads the address of a service, or throws {@link InvalidField}. */
  public static URI baseUrl(String field, String text) {
    try {
      URI url = new URI(text.replaceAll("/+$", ""));
      if (url.getHost() != null
          && url.getUserInfo() == null
          && url.getRawQuery() == null
          && text.matches("https?://.*")) {
        return url;
      }
    } catch (URISyntaxException e) {
      // The message below says more to a user than the parser's.
    }
    throw new InvalidField(field, "must be a URL such as http://127.0.0.1:8080");
  }

  public Answer get(URI base, String path) throws IOException {
    return call("GET", base, path, null);
  }

  /** A request that is not sent yet. */
  public HttpURLConnection request(String method, URI base, String path) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) URI.create(base + path).toURL().openConnection(Proxy.NO_PROXY);
    connection.setRequestMethod(method);
    connection.setConnectTimeout(Math.min(timeoutMillis, CONNECT_MILLIS));
    connection.setReadTimeout(timeoutMillis);
    connection.setInstanceFollowRedirects(false);
    connection.setRequestProperty("Accept", "*/*");
    if (token != null) {
      connection.setRequestProperty("Authorization", "Bearer " + token.reveal());
    }
    return connection;
  }

  public Answer call(String method, URI base, String path, byte @Nullable [] json)
      throws IOException {
    HttpURLConnection connection = request(method, base, path);
    if (json != null) {
      connection.setRequestProperty("Content-Type", "application/json");
      connection.setDoOutput(true);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(json);
      }
    }
    int status = connection.getResponseCode();
    try (InputStream in =
        status < HttpURLConnection.HTTP_BAD_REQUEST
            ? connection.getInputStream()
            : connection.getErrorStream()) {
      return new Answer(status, in == null ? new byte[0] : in.readAllBytes());
    }
  }
}
