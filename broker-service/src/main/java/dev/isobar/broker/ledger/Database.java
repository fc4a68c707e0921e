package dev.isobar.broker.ledger;

import com.zaxxer.hikari.HikariDataSource;
import dev.isobar.client.Secret;
import dev.isobar.core.model.BadInput;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.FederationConfig;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.springframework.core.NestedExceptionUtils;

/** Where the ledger lives. It has one writer at a time, and a few readers. */
public abstract sealed class Database implements AutoCloseable
    permits SqliteDatabase, PostgresDatabase {
  private static final int READERS = 4;
  private static final long READER_WAIT_MILLIS = 2000;

  private final DataSource source;
  private final Dialect dialect;
  private final HikariDataSource readers = new HikariDataSource();
  private boolean migrated;

  /**
   * An engine's words for what the schema needs.
   *
   * @param int64 its best type for a 64-bit key
   * @param bytewise the collation that keeps ids with one prefix together
   * @param withSerial what makes an index hold each job's serial too
   */
  record Dialect(String int64, String bytewise, String withSerial) {
    Map<String, String> placeholders() {
      return Map.of("int64", int64, "bytewise", bytewise, "withSerial", withSerial);
    }
  }

  Database(DataSource source, Dialect dialect) {
    this.source = source;
    this.dialect = dialect;
    readers.setDataSource(source);
    readers.setMaximumPoolSize(READERS);
    readers.setMinimumIdle(0);
    readers.setConnectionTimeout(READER_WAIT_MILLIS);
    readers.setValidationTimeout(READER_WAIT_MILLIS / 2);
    readers.setInitializationFailTimeout(-1);
  }

  /** PostgreSQL if the settings name a URL, else SQLite in the data folder. */
  public static Database open(BrokerProperties properties) {
    Secret url = properties.databaseUrl();
    return url == null
        ? SqliteDatabase.in(Path.of(properties.data()))
        : new PostgresDatabase(url, properties, PostgresDatabase.SILENCE);
  }

  /** For messages. It holds no secret. */
  public abstract String place();

  /** Makes this connection the only writer, or throws {@link Unavailable}. */
  abstract void lock(Connection connection) throws SQLException;

  /** Throws {@link BadInput} if the database could not hold every ledger. */
  void checkSuitable(Connection connection) throws SQLException {}

  /** Whether trying again cannot help. */
  abstract boolean isPermanent(SQLException failure);

  /**
   * Brings the tables up to date, unless this has been done. Each step is one transaction. The
   * arguments serve to name the sites of a ledger of format 1.
   */
  public final synchronized void migrate(FederationConfig config, boolean sameSiteOrder) {
    if (migrated) {
      return;
    }
    try (Connection connection = source.getConnection()) {
      checkSuitable(connection);
    } catch (SQLException e) {
      throw explain(e);
    }
    try {
      flyway().callbacks(new FormatOneUpgrade(config, sameSiteOrder, place())).load().migrate();
      migrated = true;
    } catch (FlywayException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof BadInput refusal) {
          throw refusal;
        }
        if (cause instanceof SQLException failure) {
          throw explain(failure);
        }
      }
      throw unusable(NestedExceptionUtils.getMostSpecificCause(e));
    }
  }

  final FluentConfiguration flyway() {
    return Flyway.configure(Database.class.getClassLoader())
        // Otherwise a script and the record of it commit apart, and a kill may come between.
        .configuration(Map.of("flyway.postgresql.transactional.lock", "false"))
        .dataSource(source)
        .locations("classpath:db/ledger")
        .placeholders(dialect.placeholders())
        // Tables of others may share the schema. Version 0 comes before every migration.
        .baselineOnMigrate(true)
        .baselineVersion("0")
        // The default would let this version misread the ledger of a later one.
        .ignoreMigrationPatterns(new String[0]);
  }

  private RuntimeException explain(SQLException failure) {
    return isPermanent(failure) ? unusable(failure) : unavailable(failure);
  }

  /** The writer's connection, in a transaction. */
  final Connection claim() {
    try {
      Connection connection = source.getConnection();
      try {
        lock(connection);
        connection.setAutoCommit(false);
        return connection;
      } catch (SQLException | RuntimeException e) {
        connection.close();
        throw e;
      }
    } catch (SQLException e) {
      throw unavailable(e);
    }
  }

  final DataSource readers() {
    return readers;
  }

  static Unavailable unavailable(SQLException cause) {
    return new Unavailable("its ledger cannot be read or written", cause);
  }

  final BadInput unusable(Throwable cause) {
    return new BadInput("cannot use the ledger in " + place() + ": " + cause.getMessage(), cause);
  }

  @Override
  public void close() {
    readers.close();
  }
}
