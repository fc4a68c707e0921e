package dev.isobar.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Invocation;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs comparisons of one scenario, in a test's own folder. */
public record Studies(Path folder) {
  /** All jobs arrive at the small site, which cannot keep up alone. */
  public static final String LOPSIDED =
      """
      sites:
        - {name: small, servers: 2, coresPerProcessor: 2, power: {server: {idleWatts: 100}}}
        - {name: large, servers: 8, coresPerProcessor: 2, power: {server: {idleWatts: 100}}}
      workload:
        - generate: {origin: small, count: 300, ratePerSecond: 1,
                     duration: {distribution: exponential, mean: 6s}}
      """;

  public static Studies of(Path folder, String scenario) throws IOException {
    Files.writeString(folder.resolve("scenario.yaml"), scenario);
    return new Studies(folder);
  }

  /** The options are split at spaces. */
  public Invocation compare(String out, String options) {
    Stream<Object> start =
        Stream.of("compare", folder.resolve("scenario.yaml"), "--out", folder.resolve(out));
    return Invocation.of(Stream.concat(start, Stream.of(options.split(" "))).toArray());
  }

  public JsonNode json(String options) {
    Invocation run = compare("out", options + " --json");
    assertThat(run.status()).as(run.err()).isZero();
    return Json.mapper().readTree(run.out());
  }

  public String read(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  public static JsonNode entry(JsonNode findings, int setting, String label) {
    return findings
        .at("/settings/" + setting + "/ranking")
        .valueStream()
        .filter(entry -> entry.get("label").asString().equals(label))
        .findFirst()
        .orElseThrow();
  }

  public static double mean(JsonNode findings, int setting, String label, String metric) {
    return entry(findings, setting, label).get("metrics").get(metric).get("mean").asDouble();
  }
}
