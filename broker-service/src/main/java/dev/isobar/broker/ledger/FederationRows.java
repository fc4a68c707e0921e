package dev.isobar.broker.ledger;

import dev.isobar.core.model.Federation;
import dev.isobar.core.result.FederationHistory;
import dev.isobar.core.result.FederationHistory.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.type.TypeReference;

/** The tables {@code federations} and {@code place_names}. */
final class FederationRows {
  private static final TypeReference<Map<String, String>> REASONS = new TypeReference<>() {};

  private FederationRows() {}

  /** Empty in a new ledger. */
  static Optional<FederationOutline> last(Session session) {
    return session
        .query(
            "SELECT outline FROM federations WHERE ended_at IS NULL",
            row -> FederationOutline.read(row.getString(1)))
        .stream()
        .findFirst();
  }

  /** {@code present} is the last federation. */
  static Places places(Session session, Federation present) {
    List<Period> earlier =
        session.query(
            "SELECT outline, ended_at, unknown_totals, work_correction FROM federations"
                + " WHERE ended_at IS NOT NULL ORDER BY number",
            row ->
                new Period(
                    FederationOutline.read(row.getString(1)).federation(),
                    row.getLong(2),
                    JobRows.JSON.readValue(row.getString(3), REASONS),
                    row.getDouble(4)));
    return new Places(new FederationHistory(present, earlier), names(session));
  }

  /** Gives an id to each place that has none, and returns every name by its id. */
  static List<String> name(Session session, Federation federation) {
    List<String> names = new ArrayList<>(names(session));
    for (int place = 0; place < federation.places(); place++) {
      String name = federation.placeName(place);
      if (!names.contains(name)) {
        session.update("INSERT INTO place_names (id, name) VALUES (?, ?)", names.size(), name);
        names.add(name);
      }
    }
    return names;
  }

  static void begin(Session session, Federation federation) {
    name(session, federation);
    session.update(
        "INSERT INTO federations (number, outline) SELECT COUNT(*), ? FROM federations",
        FederationOutline.of(federation).text());
  }

  static void end(Session session, Period period) {
    session.update(
        "UPDATE federations SET ended_at = ?, unknown_totals = ?, work_correction = ? WHERE ended_at IS NULL",
        period.until(),
        JobRows.JSON.writeValueAsString(period.unknown()),
        period.workCorrection());
  }

  private static List<String> names(Session session) {
    return session.query("SELECT name FROM place_names ORDER BY id", row -> row.getString(1));
  }
}
