package dev.isobar.broker.ledger;

import static dev.isobar.broker.ledger.FormatOneLedger.A;
import static dev.isobar.broker.ledger.FormatOneLedger.B;
import static dev.isobar.broker.ledger.FormatOneLedger.scenario;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import dev.isobar.kit.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which sites a ledger of format 1 is given when the scenario is not quite the one that it ran. */
class FormatOneUpgradeTest {
  @TempDir Path folder;

  static List<String> edits() {
    String dearer = A.replace("0.21", "0.5").replace("0.003", "0.9").replace("400", "10");
    return List.of(
        scenario(B, A),
        scenario(A, B.replace("servers: 3", "servers: 1")),
        scenario("{name: new}", B, dearer.replace("servers: 2", "servers: 3")));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void theUsualEditsAreUndone(String edited) throws IOException {
    assertThat(FederationOutline.of(upgraded(edited, false)))
        .isEqualTo(FederationOutline.of(Bench.config(scenario(A, B)).federation()));
  }

  @Test
  void aFileThatIsNowReadOtherwiseIsNoObstacle() throws IOException {
    assertThat(upgraded(scenario(A, fromFile(B)), false).sites())
        .extracting(Site::name)
        .containsExactly("a", "b");
  }

  @Test
  void sitesThatTheMetersContradictAreRefusedAlsoWithAFile() throws IOException {
    String swapped = scenario(fromFile(B), A);
    assertThatThrownBy(() -> upgraded(swapped, false)).isInstanceOf(BadInput.class);
  }

  @Test
  void aSiteThatTakesAnothersPositionIsNotGivenItsPast() {
    assertThatThrownBy(() -> upgraded(scenario(A, B.replace("name: b", "name: z")), false))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("unchanged", "ISOBAR_SAME_SITE_ORDER=true");
  }

  @Test
  void theUserMayVouchForTheOrder() throws IOException {
    String edited =
        scenario(A.replace("coresPerProcessor: 2", "coresPerProcessor: 9"), B, "{name: new}");
    assertThat(upgraded(edited, true).sites()).extracting(Site::name).containsExactly("a", "b");
  }

  private String fromFile(String site) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("carbon.csv"),
            "time,gCO2/kWh\n2024-06-03 00:00,23\n2024-06-03 00:30,32\n");
    return site.replace("[50, 70]", "{file: '" + file + "'}");
  }

  private Federation upgraded(String yaml, boolean sameSiteOrder) throws IOException {
    try (Database database =
        FormatOneLedger.writeTo(Settings.NONE.with("ISOBAR_DATA", folder.toString()))) {
      database.migrate(Bench.config(yaml), sameSiteOrder);
      try (Session session = Session.borrow(database.readers())) {
        return FederationRows.last(session).orElseThrow().federation();
      }
    }
  }
}
