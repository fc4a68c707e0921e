package dev.isobar.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.client.HttpCaller;
import dev.isobar.kit.settings.Settings;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class StrayConfigurationTest {
  /** A program that embeds a federation, as {@code isobar up} does. */
  public static void main(String[] arguments) throws InterruptedException {
    LiveFederation federation =
        LiveFederation.start(
            Client.config("sites: [{name: eu, coresPerProcessor: 1}]"), Settings.ofEnvironment());
    System.err.println("listens on " + federation.url());
    Thread.currentThread().join();
  }

  @Test
  void anEmbeddedFederationIgnoresItsFolderAndOtherProgramsVariables(@TempDir Path folder)
      throws Exception {
    Files.writeString(folder.resolve("application.yml"), "isobar.speed: fast");
    Files.writeString(
        Files.createDirectory(folder.resolve("config")).resolve("application.properties"),
        "server.port=x");
    Files.writeString(
        Files.createDirectory(folder.resolve("public")).resolve("notes.txt"), "private");
    Map<String, String> variables =
        Map.of(
            "ISOBAR_DATA", "ledger",
            "ISOBAR_SPEED", "7",
            "SERVER_PORT", "x",
            "MANAGEMENT_SERVER_PORT", "x",
            "SPRING_APPLICATION_JSON", "{",
            "JAVA_TOOL_OPTIONS", "-Dserver.port=x");

    try (ServiceProcess program = ServiceProcess.ofClass(getClass(), folder, variables)) {
      URI url = program.awaitUrl();

      assertThat(url).hasHost("127.0.0.1");
      assertThat(new Client(url).broker.federation().speed()).isEqualTo(7);
      assertThat(new HttpCaller(null, Duration.ofMinutes(1)).get(url, "/notes.txt").status())
          .isEqualTo(404);
    }
  }
}
