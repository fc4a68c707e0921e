package dev.isobar.broker.ledger;

import dev.isobar.client.ModelClock;
import dev.isobar.core.model.Time;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps samples of the meters, and the time from which nothing has been deleted. */
final class HistoryWriter {
  private static final long SAMPLE_INTERVAL = 10 * Time.SECOND;
  private static final int EXPIRED_PER_SAMPLE = 100;

  private final Session session;
  private @Nullable Sample last;

  HistoryWriter(Session session) {
    this.session = session;
  }

  /** Stores a sample if one is due, and deletes those that were written by {@code expiredBy}. */
  void offer(Sample sample, long lastClosed, long expiredBy) {
    if (last != null
        && sample.at() < last.at() + SAMPLE_INTERVAL
        && sample.policyChanges() == last.policyChanges()) {
      return;
    }
    last = sample;
    deleteExpired(expiredBy);
    session.update(
        "INSERT INTO samples (taken_at, written_at, last_closed, body) VALUES (?, ?, ?, ?) ON CONFLICT (taken_at) DO NOTHING",
        sample.at(),
        ModelClock.wallMicros(),
        lastClosed,
        JobRows.JSON.writeValueAsString(sample));
  }

  /** Call it before the jobs that this statement selects are deleted. */
  void forget(String serials, Object... values) {
    session
        .query(
            "SELECT arrival FROM jobs WHERE serial = (SELECT MAX(serial + 0) FROM ("
                + serials
                + ") expired)",
            row -> row.getLong(1),
            values)
        .forEach(arrival -> retainFrom(arrival + 1));
  }

  /** The newest of them stays, as the start of what is retained. */
  private void deleteExpired(long expiredBy) {
    List<Long> expired =
        session.query(
            "SELECT taken_at FROM (SELECT taken_at, written_at FROM samples ORDER BY taken_at LIMIT ?) oldest"
                + " WHERE written_at <= ? ORDER BY taken_at DESC",
            row -> row.getLong(1),
            EXPIRED_PER_SAMPLE,
            expiredBy);
    if (expired.size() > 1) {
      session.update("DELETE FROM samples WHERE taken_at < ?", expired.get(0));
      retainFrom(expired.get(0));
    }
  }

  private void retainFrom(long time) {
    session.update("UPDATE retained SET since = ? WHERE since < ?", time, time);
  }
}
