package dev.isobar.cli.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Isobar;
import dev.isobar.text.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class InspectCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir Path folder;

  @Test
  void everyRowIsAJobOrHasAReason() throws IOException {
    String log =
        """
        JobID|Submit|ElapsedRaw|ReqCPUS|Partition
        1|2024-01-01T10:00:00|100|4|short
        1.batch|2024-01-01T10:00:00|100|4|
        2|2024-01-01T10:01:00|0|8|short
        3|2024-01-01T10:02:00|50|1|long
        """;
    assertThat(inspect(log, "--json")).isZero();
    JsonNode found = Json.mapper().readTree(out.toString());
    assertThat(found.get("rows").asInt()).isEqualTo(4);
    assertThat(found.get("jobs").asInt()).isEqualTo(2);
    assertThat(found.get("skipped")).hasToString("{\"job step\":1,\"no run time\":1}");
    assertThat(found.get("coreSeconds").asDouble()).isEqualTo(450);
    assertThat(found.get("maxCores")).hasToString("4");
  }

  @Test
  void aMappingCanBeTriedBeforeItGoesIntoAScenario() throws IOException {
    String table = "When,Minutes\n0,2\n60,3\n";
    assertThat(inspect(table)).isEqualTo(2);
    assertThat(err.toString()).contains("line 1: found no column arrival");
    assertThat(
            inspect(table, "--set", "columns={arrival: When, duration: {name: Minutes, unit: 1m}}"))
        .isZero();
    assertThat(out.toString()).containsPattern("Core-seconds +300");
  }

  @Test
  void aStatedFormatIsHeldTo() throws IOException {
    assertThat(inspect("arrival,duration\n0,1\n", "--format", "swf")).isEqualTo(2);
    assertThat(err.toString()).contains("expected the 18 numbers");
  }

  private int inspect(String text, String... options) throws IOException {
    Path trace = Files.writeString(folder.resolve("trace.txt"), text);
    String[] arguments =
        Stream.concat(Stream.of("inspect", trace.toString()), Stream.of(options))
            .toArray(String[]::new);
    return Isobar.run(new PrintWriter(out, true), new PrintWriter(err, true), arguments);
  }
}
