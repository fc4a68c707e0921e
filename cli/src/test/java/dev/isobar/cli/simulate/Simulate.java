package dev.isobar.cli.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Invocation;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs {@code simulate} on a scenario given as text. */
record Simulate(Path folder) {
  Invocation run(String scenario, Object... options) throws IOException {
    Path file = Files.writeString(folder.resolve("scenario.yaml"), scenario);
    return Invocation.of(Stream.concat(Stream.of("simulate", file), Stream.of(options)).toArray());
  }

  JsonNode result(String scenario, Object... options) throws IOException {
    Invocation run =
        run(scenario, Stream.concat(Stream.of(options), Stream.of("--json")).toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return Json.mapper().readTree(run.out());
  }

  String refusal(String scenario, Object... options) throws IOException {
    Invocation run = run(scenario, options);
    assertThat(run.status()).as(run.out() + run.err()).isEqualTo(2);
    return run.err();
  }
}
