package dev.isobar.kit.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.client.Secret;
import dev.isobar.core.model.InvalidField;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @Test
  void aSecretFileMayEndWithANewline(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("secret"), "hunter2\r\n");

    Secret secret =
        Settings.NONE
            .with("ISOBAR_SECRET_FILE", file.toString())
            .bind(ServiceProperties.class)
            .federationSecret();

    assertThat(secret.matches("hunter2")).isTrue();
    assertThat(secret.matches("hunter")).isFalse();
    assertThat(secret.toString()).doesNotContain("hunter");
  }

  @Test
  void anEmptyTokenFileIsAnErrorAndNotAnOpenDoor(@TempDir Path folder) throws IOException {
    Settings settings =
        Settings.NONE.with(
            "ISOBAR_TOKEN_FILE", Files.createFile(folder.resolve("token")).toString());

    assertThatThrownBy(() -> settings.bind(BrokerProperties.class).apiToken())
        .hasMessageContaining("empty file");
  }

  @Test
  void aBadSecretIsRefusedWithoutBeingQuoted() {
    assertThatThrownBy(
            () ->
                Settings.NONE
                    .with("ISOBAR_SECRET", "two words")
                    .bind(ServiceProperties.class)
                    .federationSecret())
        .hasMessageStartingWith("ISOBAR_SECRET")
        .hasMessageNotContaining("words");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "65536", "80.5", "NaN", "tcp://10.0.0.1:8080"})
  void aBadNumberIsRefusedByName(String port) {
    assertThatThrownBy(() -> Settings.NONE.with("ISOBAR_PORT", port).bind(ServiceProperties.class))
        .isInstanceOf(InvalidField.class)
        .hasMessageStartingWith("ISOBAR_PORT (isobar.port) must");
  }

  @ParameterizedTest
  @CsvSource({
    "ISOBAR_SPEED, NaN",
    "ISOBAR_SPEED, fast",
    "ISOBAR_COUNTDOWN, soon",
    "ISOBAR_RETENTION, -1h",
    "ISOBAR_WINDOW, 0",
    "ISOBAR_MAX_BACKLOG, 1.5",
    "ISOBAR_MAX_CALLS, -1",
    "ISOBAR_PUBLISHED_ON_LOOPBACK, perhaps"
  })
  void aBadValueOfTheBrokersIsRefusedByName(String variable, String value) {
    assertThatThrownBy(() -> Settings.NONE.with(variable, value).bind(BrokerProperties.class))
        .isInstanceOf(InvalidField.class)
        .hasMessageStartingWith(variable + " (isobar.");
  }

  @Test
  void variablesAreStrippedAndSplitAndAnEmptyOneIsNotSet() {
    BrokerProperties properties =
        new Settings(
                Map.of(
                    "ISOBAR_SPEED", " ",
                    "ISOBAR_RETENTION", " 1.5h ",
                    "ISOBAR_HOSTS", "a, b",
                    "ISOBAR_DATABASE_URL", "jdbc:postgresql://db/x?password=hunter2"))
            .bind(BrokerProperties.class);

    assertThat(properties.speed()).isEqualTo(1);
    assertThat(properties.retentionTime()).hasMinutes(90);
    assertThat(properties.hosts()).containsExactly("a", "b");
    assertThat(properties.toString()).doesNotContain("hunter2");
  }

  @Test
  void theDocumentedVariablesAreTheSettings() throws IOException {
    List<String> documented =
        Pattern.compile("`(ISOBAR_\\w+)`")
            .matcher(Files.readString(Path.of("../../docs/operations.md")))
            .results()
            .map(found -> found.group(1))
            .toList();

    assertThat(KnownSettings.ALL).extracting(Setting::variable).hasSameElementsAs(documented);
  }
}
