package dev.isobar.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.broker.BrokerApplication;
import dev.isobar.node.NodeApplication;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
class WrongSettingsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          isobar.max-cals: 5           | isobar.max-cals is not a known setting; did you mean isobar.max-calls?
          isobar.port: eighty          | ISOBAR_PORT (isobar.port) must be a whole number, not 'eighty'
          isobar.token: hunter2 again  | ISOBAR_TOKEN (isobar.token) must be 1 to 1000 printable
          isobar.token: hunter2: again | not valid YAML at line 1
          management.server.port: abc  | management.server.port must be a whole number, not 'abc'
          server.address: 0.0.0.0      | Set ISOBAR_TOKEN
          """)
  void aWrongSettingStopsTheBrokerWithItsNameAndNoSecret(String yaml, String message)
      throws Exception {
    Files.writeString(folder.resolve("application.yml"), yaml);

    try (ServiceProcess broker =
        ServiceProcess.ofClass(
            BrokerApplication.class,
            folder,
            Map.of("ISOBAR_SECRET", "hunter2", "SERVER_PORT", "0"))) {
      assertThat(broker.awaitExit()).isEqualTo(2);
      assertThat(broker.log()).contains(message).doesNotContain("hunter2", "\tat ");
      assertThat(broker.output()).isEmpty();
    }
  }

  @Test
  void aNodeNamesAMissingSettingAndAMisspelledVariable() throws Exception {
    Map<String, String> variables =
        Map.of(
            "ISOBAR_SECRET", "secret", "ISOBAR_PORT", "0", "ISOBAR_SITE", "", "ISOBAR_SIET", "eu");

    try (ServiceProcess node = ServiceProcess.ofClass(NodeApplication.class, folder, variables)) {
      assertThat(node.awaitExit()).isEqualTo(2);
      assertThat(node.log())
          .contains("ISOBAR_SITE (isobar.site) must be set", "ISOBAR_SIET is not a known setting");
    }
  }
}
