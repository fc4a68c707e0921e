package dev.isobar.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.broker.ledger.FormatOneDigest;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
  @TempDir Path parent;

  @Test
  void anEditKeepsTheFolder() {
    assertThat(DataFolder.of(parent, scenario(1)))
        .isEqualTo(DataFolder.of(parent, scenario(2)))
        .hasFileName("my_own");
  }

  @Test
  void ofTheReleasesFoldersItTakesTheScenariosOwnOrElseTheNewestAndStaysWithIt()
      throws IOException {
    Path older = released(1);
    Path newer = released(2);

    assertThat(DataFolder.of(parent, scenario(1))).isEqualTo(older);
    assertThat(DataFolder.of(parent, scenario(3))).isEqualTo(newer);
    DataFolder.keep(older);
    assertThat(DataFolder.of(parent, scenario(2))).isEqualTo(older);
  }

  private Path released(int servers) throws IOException {
    String digest = FormatOneDigest.of(scenario(servers).federation());
    Path folder = Files.createDirectory(parent.resolve("my_own-" + digest.substring(0, 8)));
    Files.setLastModifiedTime(
        Files.createFile(folder.resolve("ledger.db")), FileTime.fromMillis(servers * 10_000L));
    return folder;
  }

  private Scenario scenario(int servers) {
    return ScenarioFile.parse(
            "{name: my own, sites: [{name: a, servers: " + servers + "}]}", parent)
        .scenario();
  }
}
