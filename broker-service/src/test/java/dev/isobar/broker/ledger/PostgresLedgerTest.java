package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.model.InvalidField;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.Settings;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PostgresLedgerTest extends LedgerContract {
  private static TestPostgres postgres;

  @BeforeAll
  static void start() throws Exception {
    postgres = TestPostgres.start();
  }

  @AfterAll
  static void stop() throws Exception {
    if (postgres != null) {
      postgres.stop().close();
    }
  }

  @Override
  Settings emptyLedger() throws SQLException {
    return postgres.newLedger();
  }

  @Test
  void aStandbyTakesOverOnlyWhenTheActiveBrokerHasLostItsSession() throws SQLException {
    bench.submitBatchJob("kept");
    bench.ledger.commit();
    try (Database standby = open(settings)) {
      assertThatThrownBy(() -> new Bench(standby, Duration.ZERO))
          .isInstanceOf(Unavailable.class)
          .hasMessageContaining("standby");

      postgres.execute(
          "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'");

      try (Bench successor = claim(standby, Duration.ZERO)) {
        successor.ledger.commit();
        bench.submitBatchJob("too late");
        assertThatThrownBy(bench.ledger::commit).isInstanceOf(Unavailable.class);
        assertThat(successor.openIds()).containsExactly("kept");
        assertThat(successor.ledger.find(List.of("too late"))).isEmpty();
        assertThat(successor.incarnation()).isGreaterThan(bench.incarnation());
      }
    }
  }

  @Test
  void aStatementThatWasPlannedOnASmallLedgerDoesNotScanIt() throws SQLException {
    try (Database small = open(emptyLedger());
        Session writer = new Session(small.claim())) {
      writer.update("ANALYZE jobs");
      // The driver and the server settle on one plan within a dozen uses.
      for (int use = 0; use < 20; use++) {
        writer.query(JobRows.BY_ID, JobRows::status, "absent");
      }
      long before = scansOfJobs(writer);

      writer.query(JobRows.BY_ID, JobRows::status, "absent");

      assertThat(scansOfJobs(writer)).isEqualTo(before);
    }
  }

  private static long scansOfJobs(Session session) {
    return session
        .query("SELECT pg_stat_get_xact_numscans('jobs'::regclass)", row -> row.getLong(1))
        .get(0);
  }

  @Test
  void aMalformedUrlIsRefusedWithoutQuotingItsPassword() {
    assertThatThrownBy(
            () ->
                open(
                    Settings.NONE.with("ISOBAR_DATABASE_URL", "postgres://me:hunter2@127.0.0.1/x")))
        .isInstanceOf(InvalidField.class)
        .hasNoCause()
        .hasMessageNotContaining("hunter2");
  }
}
