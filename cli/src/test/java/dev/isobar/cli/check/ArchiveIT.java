package dev.isobar.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isobar.cli.compare.Studies;
import dev.isobar.text.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Unpacks the archive somewhere else, and follows the tutorial with it. */
class ArchiveIT {
  private static final String FLOW = "flowSeconds.mean";

  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    home = Files.createDirectory(folder.resolve("some place"));
    run("tar", "-xzf", System.getProperty("isobar.archive"), "-C", home, "--strip-components=1");
    Studies.of(folder, Studies.LOPSIDED);
  }

  @Test
  void theJavaExampleBuildsAgainstTheApiJarPassesTheCheckAndCompetes() throws Exception {
    String jar = run(home.resolve("examples/java-policy/build")).strip();

    assertThat(run(home.resolve("isobar"), "check", "home-first", "--plugins", jar, "--seeds", 5))
        .contains("passes");
    JsonNode findings =
        compare("--plugins", jar, "--policies", "local,home-first,never=home-first:threshold=1000");
    assertThat(Studies.mean(findings, 0, "home-first", FLOW))
        .isLessThan(Studies.mean(findings, 0, "local", FLOW) / 2);
    assertThat(Studies.mean(findings, 0, "never", FLOW))
        .isEqualTo(Studies.mean(findings, 0, "local", FLOW));
  }

  @Test
  void theApiJarDoesNotPassForTheCommandsMavenArtifact() throws IOException {
    try (ZipFile jar = new ZipFile(home.resolve("isobar-api.jar").toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .contains("dev/isobar/core/policy/Policy.class")
          .noneMatch(name -> name.startsWith("META-INF/maven/"));
    }
  }

  @Test
  void thePythonExampleCompetes() throws Exception {
    assumeTrue(
        new ProcessBuilder("sh", "-c", "command -v python3").start().waitFor() == 0,
        "needs python3");
    Process endpoint = start("python3", home.resolve("examples/python-policy/policy.py"), 0);
    try (BufferedReader address = endpoint.inputReader(UTF_8)) {
      JsonNode findings = compare("--policies", "local,python=remote:url=" + address.readLine());

      assertThat(Studies.mean(findings, 0, "python", FLOW))
          .isLessThan(Studies.mean(findings, 0, "local", FLOW) / 2);
    } finally {
      endpoint.destroy();
    }
  }

  private static JsonNode compare(Object... options) throws Exception {
    Stream<Object> start =
        Stream.of(home.resolve("isobar"), "compare", "scenario.yaml", "--seeds", 2, "--json");
    String findings = run(Stream.concat(start, Arrays.stream(options)).toArray());
    assertThat(folder.resolve("isobar-report/report.html")).isNotEmptyFile();
    return Json.mapper().readTree(findings);
  }

  private static String run(Object... command) throws IOException, InterruptedException {
    Process process = start(command);
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    int status = process.waitFor();
    assertThat(status).as(Files.readString(folder.resolve("errors"))).isZero();
    return out;
  }

  private static Process start(Object... command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Arrays.stream(command).map(String::valueOf).toList());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return builder
        .directory(folder.toFile())
        .redirectError(folder.resolve("errors").toFile())
        .start();
  }
}
