package dev.isobar.broker.ledger;

import static dev.isobar.broker.ledger.FormatOneLedger.A;
import static dev.isobar.broker.ledger.FormatOneLedger.B;
import static dev.isobar.broker.ledger.FormatOneLedger.scenario;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.JobState;
import dev.isobar.core.result.Result;
import dev.isobar.kit.settings.Settings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What must become of a ledger of format 1 on every database. */
interface FormatOneContract {
  Settings emptyLedger() throws Exception;

  @Test
  default void aReleasedLedgerOpensWholeAndThenSurvivesEachChange() throws Exception {
    String dearer = A.replace("0.21", "0.5").replace("0.003", "0.9");
    String larger = dearer.replace("servers: 2", "servers: 4");
    String added = "{name: d, price: 0, electricityPrice: 0, carbon: 0}";
    try (Database database = FormatOneLedger.writeTo(emptyLedger())) {
      List<String> ended = null;
      for (String yaml :
          List.of(
              scenario(A, B),
              scenario(dearer, B),
              scenario(larger, B),
              scenario(added, B, larger),
              scenario(larger, added))) {
        try (Bench bench = LedgerContract.claim(database, Bench.config(yaml), Duration.ofDays(1))) {
          bench.ledger.commit();
          Result result = bench.result();
          assertThat(result.jobs().submitted()).isEqualTo(9);
          assertThat(result.jobs().completed()).isEqualTo(6);
          assertThat(result.energyJoules()).isBetween(48_037.0, 55_000.0);
          assertThat(result.electricityCost() / result.energyJoules() * 3.6e6)
              .isBetween(0.13, 0.14);
          assertThat(result.sites())
              .extracting(Result.SiteResult::name, Result.SiteResult::completed)
              .contains(tuple("a", 3L), tuple("b", 2L));
          List<String> now = bench.stories(database, JobState.COMPLETED);
          ended = ended == null ? now : ended;
          assertThat(now).hasSize(6).isEqualTo(ended);
          if (!yaml.contains("name: b")) {
            assertThat(bench.openIds()).containsExactly("running-b", "backlog-b");
            assertThat(bench.stories(database, JobState.FAILED))
                .singleElement()
                .asString()
                .startsWith("pinned-b");
          }
        }
      }
    }
  }

  @Test
  default void aMigrationThatStopsMidwayLeavesFormatOne() throws Exception {
    try (Database database = FormatOneLedger.writeTo(emptyLedger())) {
      // The refusal comes after the script has made its tables.
      assertThatThrownBy(() -> database.migrate(Bench.config(scenario(B)), true))
          .isInstanceOf(BadInput.class)
          .hasMessageContaining("Start once with the scenario as it was");

      assertThat(FormatOneLedger.isUntouched(database)).isTrue();
    }
  }
}
