package dev.isobar.cli.reproduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Isobar;
import dev.isobar.text.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ReproduceCommandTest {
  /** The paper's example with no pins, whose optimum is a swap. */
  private static final String INSTANCE =
      """
      {"machines": 2, "slotsPerMachine": 2, "moveCost": 20, "startMachine": [1, 0, 1, 0],
       "pinned": [], "messages": [[0, 1, 32], [2, 3, 49], [1, 3, 9]], "optimum": 49}
      """;

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int reproduce(String... arguments) {
    String[] all =
        Stream.concat(Stream.of("reproduce"), Stream.of(arguments)).toArray(String[]::new);
    return Isobar.run(new PrintWriter(out, true), new PrintWriter(err, true), all);
  }

  private int solve(String instance) throws IOException {
    return reproduce(
        "csp-migration",
        "--json",
        "--instance",
        Files.writeString(folder.resolve("i.json"), instance).toString());
  }

  private JsonNode json() {
    return Json.mapper().readTree(out.toString());
  }

  @Test
  void printsOursBesideThePublishedFiguresAndSaysWhatDoesNotHold() {
    assertThat(reproduce("adlba", "--seeds", "3")).isZero();
    assertThat(out.toString())
        .containsPattern("one user, time-shared .*% \\+/-[\\d.]+ \\[40\\] .* \\[32\\]")
        .contains(
            "HOLDS: With one user, time-shared",
            "DOES NOT HOLD: Under random, time sharing is cheaper");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pa-adroc", "spd", "cam-sage", "csp-migration"})
  void everyFigureIsANumberAndOneSeedDecidesNothingNoisy(String paper) {
    assertThat(reproduce(paper, "--seeds", "1", "--json")).isZero();
    assertThat(json().findValues("mean")).isNotEmpty().allMatch(JsonNode::isNumber);
    assertThat(json().findValuesAsString("verdict"))
        .contains("too close to call")
        .doesNotContain("does not hold");
  }

  @Test
  void theSurveyMeasuresEachAlgorithmOnLatencyAndEnergy() {
    assertThat(reproduce("survey", "--seeds", "1", "--json")).isZero();

    JsonNode rows = json().at("/experiments/0/rows");
    assertThat(rows.findValuesAsString("name"))
        .contains("honeybee", "sandpile", "latency", "energy");
    double atHome = rows.at("/0/figures/0/ours/mean").asDouble();
    for (int row = 1; row < rows.size(); row++) {
      assertThat(rows.get(row).at("/figures/0/ours/mean").asDouble()).isBetween(0.0, atHome / 2);
    }
  }

  @Test
  void solvesAnInstanceWithoutLookingAtItsOptimum() throws IOException {
    assertThat(solve("\uFEFF" + INSTANCE.replace("49}", "7}"))).isZero();
    assertThat(json().path("costBefore").asDouble()).isEqualTo(81);
    assertThat(json().path("cost").asDouble()).isEqualTo(49);
    assertThat(json().path("gapPercent").asDouble()).isEqualTo(600);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[1, 3, 9]|[1, 4, 9]|messages[2][1] must be from 0 to 3",
        "[1, 0, 1, 0]|[1, 1, 1, 0]|more tasks on machine 1",
        "\"moveCost\": 20,||moveCost is required",
        "pinned|pined|pined is unknown",
        "49}|49|not valid JSON"
      })
  void aBadInstanceIsRefusedByName(String good, String bad, String message) throws IOException {
    assertThat(solve(INSTANCE.replace(good, bad == null ? "" : bad))).isEqualTo(2);
    assertThat(err.toString()).contains("i.json", message);
  }

  @Test
  void aTaskWithTooManyPartnersIsRefusedInTheFilesOwnTerms() throws IOException {
    List<Integer> starts = Collections.nCopies(1002, 0);
    List<List<Integer>> messages =
        IntStream.rangeClosed(1, 1001).mapToObj(to -> List.of(0, to, 1)).toList();

    assertThat(
            solve(
                """
        {"machines": 1, "slotsPerMachine": 1002, "moveCost": 1, "startMachine": %s, "messages": %s}
        """
                    .formatted(starts, messages)))
        .isEqualTo(2);
    assertThat(err.toString()).contains("messages[1000] has task 0 send to more than 1,000");
  }

  @ParameterizedTest
  @CsvSource({
    "ants, The choices are pa-adroc",
    "adlba --seeds 0, --seeds must be from 1",
    "adlba --instance x.json, needs the paper csp-migration",
    "csp-migration --instance nowhere.json, no such file",
    "spd --picture lattice.png, must name an .svg file"
  })
  void badArgumentsAreRefused(String arguments, String message) {
    assertThat(reproduce(arguments.split(" "))).isEqualTo(2);
    assertThat(err.toString()).contains(message);
  }
}
