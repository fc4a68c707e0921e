package dev.isobar.cli.console;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.isobar.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.webjars.WebJarVersionLocator;
import tools.jackson.databind.node.ObjectNode;

/** Answers all of a page's requests inside the browser, as a broker of 32 long-named sites. */
final class MockBroker {
  static final List<String> SITES =
      IntStream.rangeClosed(10, 41)
          .mapToObj("eu-frankfurt-colocation-%d-hall-a"::formatted)
          .toList();

  private static final String API = "/api/v1";
  private static final String UPLOT = "/webjars/uplot/";
  private static final String SERVERS =
      """
      {"total": 8, "busy": 3, "idle": 2, "waking": 1, "asleep": 2}""";

  /** By path. A test may change them at any time. */
  final ObjectNode answers =
      object(
          """
          {"/federation": {"scenario": "many", "digest": "d", "time": 60, "speed": 10000,
                           "heldSpeed": 10000, "slowed": false, "canKillSites": true},
           "/policies": {"policies": [{"name": "local", "parameters": []}], "powerPolicies": []},
           "/policy": {"policy": "local", "powerPolicy": "always-on"},
           "/summary": {
             "jobs": {"submitted": 123456789, "completed": 112345678, "dropped": 300},
             "calls": {"offered": 617, "lostShare": 0.486},
             "totalEnergyJoules": 3.6e9, "carbonGrams": null, "counters": {},
             "lateness": {"seconds": 0.004, "service": "broker"},
             "now": {"watts": 45600, "servers": %s, "silentSites": 0,
                     "jobs": {"running": 999999, "calls": 1000, "waiting": 9900, "interrupted": 7,
                              "clouds": [{"name": "sky", "running": 12}]}},
             "recent": {"callSetupSeconds": null, "batchWaitSeconds": {"p50": 0.0177, "p99": 3.03}}},
           "/jobs/moved": {"id": "moved", "kind": "batch", "state": "running", "home": "%s",
                           "site": "%s", "cores": 1, "duration": 9, "arrival": 1,
                           "history": [{"at": 2, "state": "running", "note": "least demand"}]}}
          """
              .formatted(SERVERS, SITES.get(0), SITES.get(1)));

  MockBroker(Page page) {
    SITES.forEach(at("/federation").putArray("sites")::add);
    for (String name : SITES) {
      at("/sites")
          .withArray("sites")
          .add(
              object(
                  """
                  {"name": "%s", "state": "in-service", "cores": 64, "usedCores": 16, "servers": %s,
                   "utilization": 1, "running": 151, "calls": 151, "queued": 151, "watts": 1000}
                  """
                      .formatted(name, SERVERS)));
    }
    at("/jobs").putArray("jobs").add(at("/jobs/moved"));
    page.route("**", this::answer);
    page.navigate("http://127.0.0.1/index.html");
  }

  ObjectNode at(String path) {
    return answers.withObjectProperty(path);
  }

  static ObjectNode object(String json) {
    return (ObjectNode) Json.mapper().readTree(json);
  }

  private void answer(Route route) {
    String path = URI.create(route.request().url()).getPath();
    Route.FulfillOptions answer = new Route.FulfillOptions();
    if (path.startsWith(API)) {
      String name = path.substring(API.length());
      answer.setStatus(answers.has(name) ? 200 : 404).setBody(answers.path(name).toString());
    } else {
      answer
          .setBodyBytes(file(path))
          .setHeaders(Map.of("Content-Type", URLConnection.guessContentTypeFromName(path)));
    }
    route.fulfill(answer);
  }

  private static byte[] file(String path) {
    String resource =
        path.startsWith(UPLOT)
            ? new WebJarVersionLocator().fullPath("uplot", path.substring(UPLOT.length()))
            : "static" + path;
    try (InputStream file = MockBroker.class.getResourceAsStream("/" + resource)) {
      return file.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
