package dev.isobar.broker.ledger;

import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Reads what has been committed, from any thread, without troubling the broker's. */
public final class LedgerReader {
  /** A page ends early once the long fields of its jobs come to this many bytes. */
  private static final long PAGE_BYTES = 4_000_000;

  static final String SIZES =
      "SELECT serial, state, kind, site, octet_length(history) + COALESCE(octet_length(options), 0) + COALESCE(octet_length(progress), 0) AS bytes FROM jobs ";

  private static final int EVENTS_PER_READ = 2000;

  /** {@code next} is null on the last page. */
  public record Page(List<StoredJob> jobs, @Nullable Long next) {}

  /** Events that are numbered from {@code firstId} on. */
  public record Events(long firstId, List<JobEvent> events) {}

  private record Size(long serial, long bytes) {}

  private final DataSource pool;
  private final Places places;
  private final JobRows rows;

  public LedgerReader(Database database, Places places) {
    this.pool = database.readers();
    this.places = places;
    this.rows = new JobRows(places);
  }

  /** Names the places in what it reads. */
  public Places places() {
    return places;
  }

  public HistoryReader history() {
    return new HistoryReader(pool, rows);
  }

  public Optional<StoredJob> job(String id) {
    try (Session session = Session.borrow(pool)) {
      return session.query(JobRows.BY_ID, rows::withHistory, id).stream().findFirst();
    }
  }

  public Page jobs(JobQuery query) {
    try (Session session = Session.borrow(pool)) {
      JobSearch search = JobSearch.of(session, query.withPlaces(places::id));
      List<Long> found = search.first(query.limit() + 1);
      List<Long> page =
          withinBound(search, found.subList(0, Math.min(found.size(), query.limit())));
      return new Page(
          search.read(JobRows.SELECT, page, rows::withHistory),
          page.size() < found.size() ? page.get(page.size() - 1) : null);
    }
  }

  /** The oldest retained events that come after this one. The first run may start before it. */
  public List<Events> eventsAfter(long id) {
    try (Session session = Session.borrow(pool)) {
      return session.query(
          "SELECT last_id, body FROM events WHERE last_id > ? AND last_id <= "
              + "(SELECT MIN(last_id) FROM events WHERE last_id > ?) + ? ORDER BY last_id",
          row -> {
            JobEvent[] events = JobRows.JSON.readValue(row.getString(2), JobEvent[].class);
            return new Events(
                row.getLong(1) - events.length + 1,
                Arrays.stream(events).map(event -> event.withPlaces(places::index)).toList());
          },
          id,
          id,
          EVENTS_PER_READ);
    }
  }

  /** Sizes come first, so that a page of very large jobs is never read into memory. */
  private static List<Long> withinBound(JobSearch search, List<Long> serials) {
    long bytes = 0;
    for (Size job :
        search.read(SIZES, serials, row -> new Size(row.getLong("serial"), row.getLong("bytes")))) {
      bytes += job.bytes();
      if (bytes >= PAGE_BYTES) {
        return serials.subList(0, serials.indexOf(job.serial()) + 1);
      }
    }
    return serials;
  }

  /** The address that the last broker to claim the ledger gave, if any. */
  public static Optional<URI> activeBroker(Database database) {
    try (Session session = Session.borrow(database.readers())) {
      return Ledger.read(session, "address", Ledger.BrokerAddress.class)
          .map(Ledger.BrokerAddress::url);
    }
  }
}
