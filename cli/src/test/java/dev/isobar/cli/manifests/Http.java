package dev.isobar.cli.manifests;

import dev.isobar.text.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.testcontainers.containers.GenericContainer;
import tools.jackson.databind.JsonNode;

/** Calls a container's one port. An empty {@code authorization} sends none. */
record Http(GenericContainer<?> container, String authorization) {
  record Answer(int status, String body) {
    JsonNode json() {
      return Json.mapper().readTree(body);
    }
  }

  Answer get(String path) throws IOException, InterruptedException {
    return send(path, HttpRequest.newBuilder());
  }

  Answer post(String path, String json) throws IOException, InterruptedException {
    return send(
        path,
        HttpRequest.newBuilder()
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(json)));
  }

  private Answer send(String path, HttpRequest.Builder request)
      throws IOException, InterruptedException {
    request.uri(
        URI.create("http://" + container.getHost() + ":" + container.getFirstMappedPort() + path));
    if (!authorization.isEmpty()) {
      request.header("Authorization", authorization);
    }
    HttpResponse<String> response =
        HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    return new Answer(response.statusCode(), response.body());
  }
}
