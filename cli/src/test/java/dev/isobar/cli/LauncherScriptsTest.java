package dev.isobar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies of the launchers, run on scripts that stand in for Java and Maven. */
@DisabledOnOs(OS.WINDOWS)
class LauncherScriptsTest {
  private static final Path REPOSITORY = Path.of("..");

  @TempDir Path folder;

  @BeforeEach
  void copyLaunchers() throws IOException {
    for (String name : List.of("isobar", "bin/run-isobar", "docker/isobar")) {
      executable(name, Files.readString(REPOSITORY.resolve(name)));
    }
    script("bin/cache-classes", "\"$1\" >\"$3\"");
    Files.writeString(folder.resolve("pom.xml"), "");
    Files.writeString(folder.resolve("isobar.jar"), "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"})
  void aCollectorOfTheUsersReplacesTheSerialOne(String variable) throws IOException {
    script("path/java", "echo \"$@\"");

    for (String launcher : List.of("bin/run-isobar", "docker/isobar")) {
      assertThat(run(launcher, Map.of())).contains("UseSerialGC");
      assertThat(run(launcher, Map.of(variable, "-XX:+UseG1GC")))
          .contains("isobar.jar")
          .doesNotContain("UseSerialGC");
    }
  }

  @Test
  void eachJvmBehindOneLinkHasAClassCacheOfItsOwn() throws IOException {
    Path link = Files.createDirectory(folder.resolve("path")).resolve("java");
    for (Path jvm : List.of(script("old", "echo old"), script("new", "echo new"))) {
      Files.deleteIfExists(link);
      Files.createSymbolicLink(link, jvm);
      run("bin/run-isobar", Map.of());
    }

    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.filter(file -> file.toString().endsWith(".jsa"))).hasSize(2);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aJvmGetsCompactHeadersOnlyIfItHasThem(boolean hasThem) throws IOException {
    executable("bin/cache-classes", Files.readString(REPOSITORY.resolve("bin/cache-classes")));
    script(
        "path/java",
        """
        for word; do
          case $word in
            -version) %s || { echo Could not create the JVM; exit 1; } ;;
            @*) cat "${word#@}" ;;
            -XX:SharedArchiveFile=*) echo archive | tee "${word#*=}" ;;
          esac
        done
        """
            .formatted(hasThem));

    assertThat(run("bin/run-isobar", Map.of()))
        .isEqualTo(hasThem ? "archive\n-XX:+UseCompactObjectHeaders\n" : "archive\n");
  }

  @Test
  void theNewestJdkThatThePomAllowsBuildsAndTheNextIsRefusedInOneLine() throws IOException {
    Matcher range =
        Pattern.compile("<version>\\[17,(\\d+)\\)")
            .matcher(Files.readString(REPOSITORY.resolve("pom.xml")));
    assertThat(range.find()).isTrue();
    int tooNew = Integer.parseInt(range.group(1));
    script("path/mvn", "echo Maven runs on \"$JAVA_HOME\"; exit 1");

    assertThat(buildOn(tooNew - 1)).contains("Maven runs on /the/jdk");
    assertThat(buildOn(tooNew)).hasLineCount(1).contains("17 to " + (tooNew - 1), "JAVA_HOME");
  }

  private String buildOn(int version) throws IOException {
    script(
        "path/javac",
        "echo '    java.home = /the/jdk'; echo '    java.specification.version = " + version + "'");
    return run("isobar", Map.of());
  }

  private String run(String launcher, Map<String, String> variables) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            folder.resolve(launcher).toString(), folder.resolve("isobar.jar").toString());
    builder.environment().clear();
    builder.environment().put("PATH", folder.resolve("path") + ":" + System.getenv("PATH"));
    builder.environment().putAll(variables);
    return new String(
        builder.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }

  private Path script(String name, String body) throws IOException {
    return executable(name, "#!/bin/sh\n" + body + "\n");
  }

  private Path executable(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    return file;
  }
}
