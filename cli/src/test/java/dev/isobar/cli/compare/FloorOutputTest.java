package dev.isobar.cli.compare;

import static dev.isobar.cli.compare.Studies.mean;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isobar.cli.Invocation;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class FloorOutputTest {
  /** Three servers of a kilowatt for an hour, of which one has work. */
  private static final String SCENARIO =
      """
      sites: [{name: a, servers: 3, coresPerProcessor: 1, carbon: 200, power: {server: {idleWatts: 1000}}}]
      workload: [{jobs: [{duration: 1h}]}]
      """;

  @TempDir Path folder;

  @Test
  void compareAlwaysGivesTheFloorInItsTableJsonAndPage() throws IOException {
    Studies studies = Studies.of(folder, SCENARIO);

    JsonNode findings = studies.json("--policies local");
    assertThat(mean(findings, 0, "local", "floor.energyJoules"))
        .isCloseTo(3.6e6, withinPercentage(1e-6));
    assertThat(mean(findings, 0, "local", "floor.carbonGrams"))
        .isCloseTo(200, withinPercentage(1e-6));
    assertThat(studies.compare("out", "--policies local").out())
        .containsPattern("Energy floor +Above +Carbon floor +Above")
        .containsPattern("1 kWh +200% +200 g +200%");
    assertThat(studies.read("out/report.html")).contains("The floor", "Carbon above floor", "200%");
  }

  @Test
  void simulateGivesItWhenAsked() throws IOException {
    Studies.of(folder, SCENARIO);
    Path file = folder.resolve("scenario.yaml");

    assertThat(Invocation.of("simulate", file, "--json").out()).doesNotContain("floor");
    JsonNode floor =
        Json.mapper()
            .readTree(Invocation.of("simulate", file, "--json", "--floor").out())
            .get("floor");
    assertThat(floor.get("energyJoules").asDouble()).isCloseTo(3.6e6, withinPercentage(1e-6));
    assertThat(Invocation.of("simulate", file, "--floor").out())
        .containsPattern("Carbon floor +0.2 kg CO2e; this run is 200% above it")
        .contains("Floor: Only the jobs that completed count");
  }
}
