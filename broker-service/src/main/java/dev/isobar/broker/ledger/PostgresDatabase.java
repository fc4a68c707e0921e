package dev.isobar.broker.ledger;

import dev.isobar.client.Secret;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.Setting;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.util.PSQLState;

/**
 * PostgreSQL 14 or later. The active broker writes through the very session that holds an advisory
 * lock, so a broker that has lost the lock has lost its means to write.
 */
final class PostgresDatabase extends Database {
  /** The active broker commits every second. One that is silent this long loses its session. */
  private static final String SILENCE = "8s";

  private static final int CONNECT_SECONDS = 3;
  private static final int STATEMENT_SECONDS = 30;

  PostgresDatabase(Secret url, BrokerProperties properties) {
    super(source(url, properties), new Dialect("BIGINT", "\"C\"", "INCLUDE (serial)"));
  }

  private static DataSource source(Secret url, BrokerProperties properties) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setConnectTimeout(CONNECT_SECONDS);
    source.setLoginTimeout(CONNECT_SECONDS);
    source.setSocketTimeout(STATEMENT_SECONDS);
    source.setApplicationName("isobar");
    source.setReWriteBatchedInserts(true);
    try {
      source.setUrl(url.reveal());
    } catch (IllegalArgumentException quotingThePassword) {
      throw new Setting("database-url")
          .invalid("must have the form jdbc:postgresql://HOST:PORT/DATABASE");
    }
    Optional.ofNullable(properties.databaseUser()).ifPresent(source::setUser);
    properties.password().map(Secret::reveal).ifPresent(source::setPassword);
    return source;
  }

  @Override
  public String place() {
    return "the PostgreSQL database";
  }

  @Override
  void lock(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET idle_session_timeout = '" + SILENCE + "'");
      statement.execute("SET idle_in_transaction_session_timeout = '" + SILENCE + "'");
      // The writer's plans are kept. One that was made while the ledger was small would scan it for
      // each job of a burst. Scans that remain then look so costly that the server would compile
      // them.
      statement.execute("SET enable_seqscan = off");
      statement.execute("SET jit = off");
      // The table's own id is the key, so that ledgers in two schemas have two locks.
      try (ResultSet locked =
          statement.executeQuery("SELECT pg_try_advisory_lock('broker'::regclass::oid::bigint)")) {
        if (!locked.next() || !locked.getBoolean(1)) {
          throw new Unavailable("it is the standby, and another broker is active");
        }
      }
    }
  }

  @Override
  boolean isPermanent(SQLException failure) {
    return PSQLState.INVALID_PASSWORD.getState().equals(failure.getSQLState());
  }
}
