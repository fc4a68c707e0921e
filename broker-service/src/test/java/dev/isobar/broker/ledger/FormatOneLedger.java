package dev.isobar.broker.ledger;

import dev.isobar.kit.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.flywaydb.core.Flyway;

/**
 * A ledger that version 0.1.0 wrote. Six jobs have completed, one of them on the cloud. Site b has
 * a running job, a queued one that is pinned, and one in its backlog.
 */
final class FormatOneLedger {
  static final String A =
      "{name: a, servers: 2, coresPerProcessor: 2, price: 0.003, electricityPrice: 0.21, carbon: 400}";
  static final String B =
      "{name: b, servers: 3, coresPerProcessor: 2, price: 0.001, electricityPrice: 0.08, carbon: [50, 70]}";

  private FormatOneLedger() {}

  /** With A and B, the scenario that it ran. */
  static String scenario(String... sites) {
    String all = String.join(", ", sites);
    boolean linked = all.contains("name: a,") && all.contains("name: b,");
    return """
        name: released
        sites: [%s]
        network: {links: [%s]}
        overflow: {after: 1d, clouds: [{name: c, price: 0.01}]}
        """
        .formatted(all, linked ? "{between: [a, b], delay: 40ms}" : "");
  }

  static Database writeTo(Settings empty) throws IOException {
    Database database = LedgerContract.open(empty);
    database.flyway().target("1").load().migrate();
    try (Session session = new Session(database.claim())) {
      for (String statement :
          Files.readString(Path.of("src/test/resources/format-1.sql")).split("\n\n", -1)) {
        session.update(statement);
      }
      session.commit();
    }
    return database;
  }

  /** Whether it is still a ledger that version 0.1.0 opens, with nothing of format 2. */
  static boolean isUntouched(Database database) {
    Flyway flyway = database.flyway().load();
    try (Session session = Session.borrow(database.readers())) {
      // These would fail if the tables were there.
      for (String table : List.of("place_names", "federations")) {
        session.update("CREATE TABLE " + table + " (n INTEGER)");
        session.update("DROP TABLE " + table);
      }
    }
    return flyway.info().current().getVersion().getVersion().equals("1");
  }
}
