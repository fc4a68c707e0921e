package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.model.BadInput;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteLedgerTest extends LedgerContract {
  @TempDir Path folder;
  private int ledgers;

  @Override
  public Settings emptyLedger() {
    return Settings.NONE.with(
        "ISOBAR_DATA", folder.resolve("my data?v=1#%41" + ledgers++).toString());
  }

  @Test
  void theLedgerIsInItsFolderWhateverThatIsCalled() {
    assertThat(Path.of(settings.bind(BrokerProperties.class).data(), "ledger.db")).exists();
  }

  @Test
  void everyCommitIsSyncedToDisk() {
    try (Session writer = new Session(database.claim())) {
      assertThat(writer.query("PRAGMA synchronous", row -> row.getInt(1))).containsExactly(2);
    }
  }

  @Test
  void aFolderThatIsInUseIsRefused() {
    assertThatThrownBy(() -> open(settings))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("in use");
  }

  @Test
  void aFileThatIsNoLedgerIsRefusedAndLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("ledger.db"), "my notes ".repeat(100));

    try (Database other = open(Settings.NONE.with("ISOBAR_DATA", folder.toString()))) {
      assertThatThrownBy(() -> other.migrate(Bench.TWO_SITES, false))
          .isInstanceOf(BadInput.class)
          .hasMessageContaining("not a database");
    }

    assertThat(file).content().startsWith("my notes");
  }
}
