package dev.isobar.broker.ledger;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** Reads the jobs and the meters of a range of time. It holds a connection for one page at most. */
public final class HistoryReader {
  private static final int PAGE_JOBS = 500;

  /** A page ends early once the long fields of its jobs come to this many bytes. */
  private static final long PAGE_BYTES = 4_000_000;

  /** A site's reading may be some ticks older than its sample. */
  private static final int SAMPLES_AFTER = 4;

  /** From {@code first} up to but not including {@code end}. Serials are in order of arrival. */
  public record Serials(long first, long end) {
    public long count() {
      return end - first;
    }
  }

  private final DataSource pool;
  private final JobRows rows;

  HistoryReader(DataSource pool, JobRows rows) {
    this.pool = pool;
    this.rows = rows;
  }

  /** No job that arrived from this time on has been deleted. */
  public long retainedSince() {
    return numbers("SELECT since FROM retained").get(0);
  }

  /** Those of the jobs that arrived in a span. */
  public Serials serials(Span span) {
    try (Session session = Session.borrow(pool)) {
      long end = session.query("SELECT MAX(serial) FROM jobs", row -> row.getLong(1)).get(0) + 1;
      return new Serials(firstFrom(session, span.from(), end), firstFrom(session, span.to(), end));
    }
  }

  /** Empty if no retained job has this id. */
  public Optional<Long> serialOf(String id) {
    return numbers("SELECT serial FROM jobs WHERE id = ?", id).stream().findFirst();
  }

  /** Hands over these jobs in order. */
  public void read(Serials serials, Consumer<JobStatus> take) {
    for (long next = serials.first(); next < serials.end(); ) {
      List<JobStatus> page = page(next, serials.end());
      page.forEach(take);
      next = page.isEmpty() ? serials.end() : page.get(page.size() - 1).stamp().serial() + 1;
    }
  }

  /** Hands over, in order, the jobs that arrived before a time and had not ended by then. */
  public void readOpenAt(long time, Consumer<JobStatus> take) {
    long end = serials(new Span(time, Time.NEVER)).first();
    // The open ones first, so that one that ends meanwhile is not missed.
    SortedSet<Long> found =
        new TreeSet<>(
            numbers(
                "SELECT serial FROM jobs WHERE state IN ('ACCEPTED', 'QUEUED', 'RUNNING') AND serial + 0 < ?",
                end));
    List<Long> closed =
        numbers(
            "SELECT last_closed FROM samples WHERE taken_at <= ? ORDER BY taken_at DESC LIMIT 1",
            time);
    found.addAll(
        numbers(
            "SELECT serial FROM jobs WHERE closed_at > ? AND serial + 0 < ? AND changed_at > ?",
            closed.isEmpty() ? 0L : closed.get(0),
            end,
            time));
    while (!found.isEmpty()) {
      long first = found.first();
      long next = first;
      while (found.remove(next)) {
        next++;
      }
      read(new Serials(first, next), take);
    }
  }

  /** The last sample up to this time, if there is one, and the first few after it. */
  public List<Sample> samplesAround(long time) {
    try (Session session = Session.borrow(pool)) {
      return session.query(
          "SELECT body FROM samples WHERE taken_at >= (SELECT COALESCE(MAX(taken_at), 0) FROM samples WHERE taken_at <= ?)"
              + " ORDER BY taken_at LIMIT ?",
          row -> JobRows.JSON.readValue(row.getString(1), Sample.class),
          time,
          1 + SAMPLES_AFTER);
    }
  }

  private List<JobStatus> page(long first, long end) {
    try (Session session = Session.borrow(pool)) {
      long bytes = 0;
      long last = first - 1;
      for (Map.Entry<Long, Long> size :
          session.query(
              LedgerReader.SIZES + "WHERE serial >= ? AND serial < ? ORDER BY serial LIMIT ?",
              row -> Map.entry(row.getLong("serial"), row.getLong("bytes")),
              first,
              end,
              PAGE_JOBS)) {
        if (bytes < PAGE_BYTES) {
          bytes += size.getValue();
          last = size.getKey();
        }
      }
      return session.query(
          JobRows.SELECT + "WHERE serial BETWEEN ? AND ? ORDER BY serial",
          rows::status,
          first,
          last);
    }
  }

  /** A binary search of the table's own key, which spares each new job an index of arrivals. */
  private static long firstFrom(Session session, long time, long end) {
    long low = 1;
    long high = end;
    while (low < high) {
      long middle = (low + high) >>> 1;
      List<Long> arrival =
          session.query(
              "SELECT arrival FROM jobs WHERE serial <= ? ORDER BY serial DESC LIMIT 1",
              row -> row.getLong(1),
              middle);
      if (!arrival.isEmpty() && arrival.get(0) >= time) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private List<Long> numbers(String sql, Object... values) {
    try (Session session = Session.borrow(pool)) {
      return session.query(sql, row -> row.getLong(1), values);
    }
  }
}
