package dev.isobar.broker.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.Settings;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
  public Settings emptyLedger() throws SQLException {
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
  void onlyABrokerThatWaitsDeposesASilentOne() throws SQLException {
    Settings own = emptyLedger();
    try (Database first = impatient(own);
        Database second = impatient(own);
        Session writer = new Session(migrated(first).claim())) {
      assertThat(writer.query("SHOW idle_in_transaction_session_timeout", row -> row.getString(1)))
          .containsExactly("0");

      claim(second, Duration.ZERO).close();

      assertThatThrownBy(() -> writer.update("DELETE FROM events")).isInstanceOf(Unavailable.class);
    }
    bench.submitBatchJob("in another schema");
    assertThat(bench.ledger.commit()).isPresent();
  }

  @Test
  void aMigrationCommitsTogetherWithTheRecordOfIt() throws Exception {
    try (Database old = FormatOneLedger.writeTo(emptyLedger());
        Session session = Session.borrow(old.readers())) {
      old.migrate(
          Bench.config(FormatOneLedger.scenario(FormatOneLedger.A, FormatOneLedger.B)), false);

      assertThat(
              session.query(
                  "SELECT xmin::text FROM place_names UNION SELECT xmin::text FROM flyway_schema_history WHERE version = '2'",
                  row -> row.getString(1)))
          .hasSize(1);
    }
  }

  private static Database migrated(Database database) {
    database.migrate(Bench.TWO_SITES, false);
    return database;
  }

  private static Database impatient(Settings settings) {
    BrokerProperties properties = settings.bind(BrokerProperties.class);
    return new PostgresDatabase(properties.databaseUrl(), properties, Duration.ZERO);
  }

  @Test
  void aDatabaseThatCannotHoldEveryIdIsRefusedAtTheStart() throws SQLException {
    try (Database latin = open(postgres.newDatabase("LATIN1"))) {
      assertThatThrownBy(() -> latin.migrate(Bench.TWO_SITES, false))
          .isInstanceOf(BadInput.class)
          .hasMessageContainingAll("LATIN1", "UTF8");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF8", "SQL_ASCII"})
  void aLedgerIsMadeBesideAnUnrelatedTable(String encoding) throws SQLException {
    try (Database shared = open(postgres.newDatabase(encoding, "CREATE TABLE invoices (n int)"));
        Bench broker = claim(shared, Duration.ZERO)) {
      broker.submitBatchJob("job-€");
      broker.ledger.commit();

      assertThat(new LedgerReader(shared, broker.ledger.places()).job("job-€")).isPresent();
    }
  }

  @Test
  void anUnrelatedTableWithOneOfItsNamesIsRefusedByName() throws SQLException {
    try (Database shared = open(postgres.newDatabase("UTF8", "CREATE TABLE jobs (n int)"))) {
      assertThatThrownBy(() -> shared.migrate(Bench.TWO_SITES, false))
          .isInstanceOf(BadInput.class)
          .hasMessageContaining("\"jobs\" already exists");
    }
  }

  @Test
  void aStatementThatWasPlannedOnASmallLedgerDoesNotScanIt() throws SQLException {
    try (Database small = open(emptyLedger());
        Session writer = new Session(migrated(small).claim())) {
      writer.update("ANALYZE jobs");
      // The driver and the server settle on one plan within a dozen uses.
      for (int use = 0; use < 20; use++) {
        writer.query(JobRows.BY_ID, row -> row.getLong(1), "absent");
      }
      long before = scansOfJobs(writer);

      writer.query(JobRows.BY_ID, row -> row.getLong(1), "absent");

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
