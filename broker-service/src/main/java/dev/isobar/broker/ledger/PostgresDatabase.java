package dev.isobar.broker.ledger;

import dev.isobar.client.Secret;
import dev.isobar.core.model.BadInput;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.Setting;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * PostgreSQL 14 or later. The active broker writes through the very session that holds an advisory
 * lock, so a broker that has lost the lock has lost its means to write.
 */
final class PostgresDatabase extends Database {
  /**
   * The active broker commits every second. A broker that waits deposes one that is silent this
   * long.
   */
  static final Duration SILENCE = Duration.ofSeconds(8);

  /** The table's own id is the key, so that ledgers in two schemas have two locks. */
  private static final String LOCK_KEY = "'broker'::regclass::oid";

  /** SQL_ASCII stores the bytes that it is given. */
  private static final Set<String> ENCODINGS = Set.of("UTF8", "SQL_ASCII");

  /** A wrong password, a missing privilege, and a table of someone else's with one of our names. */
  private static final Set<String> PERMANENT_STATES = Set.of("28P01", "42501", "42P07");

  private static final int CONNECT_SECONDS = 3;
  private static final int STATEMENT_SECONDS = 30;

  private final Duration silence;

  PostgresDatabase(Secret url, BrokerProperties properties, Duration silence) {
    super(source(url, properties), new Dialect("BIGINT", "\"C\"", "INCLUDE (serial)"));
    this.silence = silence;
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
  void checkSuitable(Connection connection) throws SQLException {
    String encoding;
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SHOW server_encoding")) {
      row.next();
      encoding = row.getString(1);
    }
    if (!ENCODINGS.contains(encoding)) {
      throw new BadInput(
          place()
              + " has the encoding "
              + encoding
              + ", which cannot hold every job's id. Use one made by"
              + " CREATE DATABASE isobar ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0;"
              + " pg_dump can move a ledger there");
    }
  }

  @Override
  void lock(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      // The writer's plans are kept. One that was made while the ledger was small would scan it for
      // each job of a burst. Scans that remain then look so costly that the server would compile
      // them.
      statement.execute("SET enable_seqscan = off");
      statement.execute("SET jit = off");
      try (ResultSet locked =
          statement.executeQuery("SELECT pg_try_advisory_lock(" + LOCK_KEY + "::bigint)")) {
        if (!locked.next() || !locked.getBoolean(1)) {
          deposeIfSilent(connection);
          throw new Standby();
        }
      }
    }
  }

  /**
   * Ends the session of a lock holder that the server has long been waiting for. The server's own
   * idle limits would also end that of a slow broker whom nobody could replace.
   */
  private void deposeIfSilent(Connection connection) throws SQLException {
    try (PreparedStatement depose =
        connection.prepareStatement(
            "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)"
                + " WHERE locktype = 'advisory' AND granted AND datname = current_database()"
                + " AND classid = 0 AND objsubid = 1 AND objid = "
                + LOCK_KEY
                + " AND wait_event_type = 'Client' AND state_change < now() - ? * interval '1 ms'")) {
      depose.setLong(1, silence.toMillis());
      depose.execute();
    }
  }

  @Override
  boolean isPermanent(SQLException failure) {
    return failure.getSQLState() != null && PERMANENT_STATES.contains(failure.getSQLState());
  }
}
