package dev.isobar.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.model.BadInput;
import example.HomeFirstStudy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example of docs/library.md. */
class LibraryExampleTest {
  private static final Path ROOT = Path.of("../..");

  @TempDir Path folder;

  @Test
  void thePageShowsTheExampleAsItIs() throws IOException {
    String source =
        Files.readString(
            ROOT.resolve("examples/java-policy/src/test/java/example/HomeFirstStudy.java"));

    assertThat(Files.readString(ROOT.resolve("docs/library.md")))
        .contains(source.substring(source.indexOf("public final class")));
  }

  @Test
  void itRunsWithItsPluginAndOnlyItsOwnLinesArePrinted() throws IOException {
    List<String> printed = runExample();

    assertThat(printed)
        .filteredOn(line -> !line.matches("\\d+ of 10 runs"))
        .satisfiesExactly(
            line -> assertThat(line).matches("Blocked today: [\\d.]+%"),
            line -> assertThat(line).startsWith("home-first is the only entry that meets the goal"),
            line -> assertThat(line).isEqualTo("Report: " + folder.resolve("report.html")),
            line -> assertThat(line).isEqualTo("Servers for 1% blocking: 4"));
    assertThat(folder.resolve("report.html")).content(UTF_8).contains("home-first");
    assertThat(folder.resolve("runs.csv")).isNotEmptyFile();
  }

  @Test
  void itsReportReplacesNoOtherFile() throws IOException {
    Path other = Files.writeString(folder.resolve("runs.csv"), "mine");

    assertThatThrownBy(this::runExample).isInstanceOf(BadInput.class);
    assertThat(other).hasContent("mine");
  }

  private List<String> runExample() throws IOException {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (PrintStream both = new PrintStream(printed, true, UTF_8)) {
      System.setOut(both);
      System.setErr(both);
      HomeFirstStudy.main(new String[] {folder.toString()});
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
    return printed.toString(UTF_8).lines().toList();
  }
}
