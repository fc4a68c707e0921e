package dev.isobar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VersionTest {
  @Test
  void everyCommandGivesTheVersionOfTheBuild() {
    assertThat(Invocation.of("--version").out()).matches("isobar \\d+\\.\\d+\\S*\\R");
    assertThat(Invocation.of("simulate", "--version")).isEqualTo(Invocation.of("--version"));
  }
}
