package dev.isobar.policies.remote;

import dev.isobar.core.model.InvalidField;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The user's endpoint. It keeps no state, so any thread may ask it. */
final class HttpEndpoint {
  /** A site's index for each job, in the order asked. */
  record Choices(List<Integer> sites, String note) {}

  private static final JsonMapper JSON = new JsonMapper();
  private static final int TIMEOUT_MILLIS = 60_000;
  private static final int MAX_BYTES = 16 << 20;
  private static final int MAX_PORT = 65_535;

  private final URI address;

  private HttpEndpoint(URI address) {
    this.address = address;
  }

  static HttpEndpoint parse(String url) {
    InvalidField.require(!url.isEmpty(), "url", "is required: where remote finds your endpoint");
    try {
      URI address = new URI(url);
      InvalidField.require(
          url.toLowerCase(Locale.ROOT).matches("https?://.*")
              && address.getHost() != null
              && address.getPort() <= MAX_PORT,
          "url",
          "must be like http://host:port/path");
      // Policies' parameters are shown in the API and in reports.
      InvalidField.require(address.getUserInfo() == null, "url", "must not hold a password");
      return new HttpEndpoint(address);
    } catch (URISyntaxException e) {
      throw new InvalidField("url", "is not an address: " + e.getReason());
    }
  }

  Choices ask(PlacementRequest request) throws IOException {
    JsonNode answer = JSON.readTree(post(JSON.writeValueAsBytes(request)));
    JsonNode placements = answer.path("placements");
    if (!placements.isArray() || placements.size() != request.jobs().size()) {
      throw new IOException(
          "\"placements\" must list " + request.jobs().size() + " site name(s), one a job");
    }
    List<String> names = request.sites().stream().map(PlacementRequest.Peer::name).toList();
    List<Integer> sites = new ArrayList<>();
    for (JsonNode placement : placements) {
      int site = names.indexOf(placement.asString(""));
      if (site < 0) {
        throw new IOException(String.format(Locale.ROOT, "%.80s is not a site's name", placement));
      }
      sites.add(site);
    }
    return new Choices(sites, answer.path("note").asString("the endpoint's choice"));
  }

  /** The agent's action. */
  int ask(AgentRequest request) throws IOException {
    JsonNode answer = JSON.readTree(post(JSON.writeValueAsBytes(request)));
    JsonNode action = answer.path("action");
    int last = request.mask().size() - 1;
    if (!action.isInt() || action.intValue() < 0 || action.intValue() > last) {
      throw new IOException(
          answer.path("error").asString("\"action\" must be a whole number from 0 to " + last));
    }
    return action.intValue();
  }

  // Not HttpClient, which takes the HTTP/1.0 of Python's own server for a lasting connection.
  private byte[] post(byte[] body) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    connection.setInstanceFollowRedirects(false);
    connection.setRequestProperty("Content-Type", "application/json");
    connection.setRequestProperty("Accept", "application/json");
    connection.setDoOutput(true);
    try (OutputStream request = connection.getOutputStream()) {
      request.write(body);
    }
    int status = connection.getResponseCode();
    if (status != HttpURLConnection.HTTP_OK) {
      connection.disconnect();
      throw new IOException("status " + status);
    }
    try (InputStream response = connection.getInputStream()) {
      return response.readNBytes(MAX_BYTES);
    }
  }
}
