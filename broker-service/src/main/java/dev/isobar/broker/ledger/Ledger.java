package dev.isobar.broker.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.isobar.client.ModelClock;
import dev.isobar.core.broker.Backlog;
import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.broker.Journal;
import dev.isobar.core.broker.Meters;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Tally;
import dev.isobar.kit.host.Host;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.FederationConfig;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * One incarnation's hold on the ledger, used by the broker's thread alone.
 *
 * <p>A commit has the jobs that changed, their events and the header. The totals are too large for
 * that, so they are saved now and then, and a restart adds the jobs that have ended since. A job is
 * deleted only after a checkpoint has counted it. After any failure the incarnation must end,
 * because its memory is ahead of the disk.
 */
public final class Ledger implements AutoCloseable {
  /** How many of the newest events can be read again. */
  public static final int EVENTS_KEPT = 200_000;

  private static final int EVENTS_PER_ROW = 500;
  private static final int DELETED_PER_COMMIT = 1000;
  private static final int TICKS_PER_CHECKPOINT = 5;
  private static final long HOURS_KEPT = 30 * Time.DAY;

  /** Format 1 stores the state under the key "books". */
  private record Header(
      @JsonProperty("books") BrokerState.Header state, JobWriter.Marks marks, long lastEvent) {}

  private record Checkpoint(Tally.Saved tally, long closedThrough) {}

  /** Where the active broker listens, if it has been told. */
  record BrokerAddress(@Nullable URI url) {}

  private record SavedMeters(List<Meters.Account> accounts) {}

  private final Session session;
  private final long incarnation;
  private final BrokerState state;
  private final Duration retention;
  private final JobWriter writer;
  private final LedgerBacklog backlog;
  private @Nullable Header committed;
  private long lastEvent;
  private long talliedThrough;
  private long ticks;
  private boolean documentsChanged = true;
  private boolean deleting;

  private Ledger(Session session, int sites, BrokerState state, Duration retention) {
    this.session = session;
    this.state = state;
    this.retention = retention;
    long previous = session.query("SELECT incarnation FROM broker", row -> row.getLong(1)).get(0);
    this.incarnation = Math.max(previous + 1, Host.nextIncarnation());
    session.update("UPDATE broker SET incarnation = ?", incarnation);
    this.committed =
        session
            .query(
                "SELECT header FROM broker WHERE header IS NOT NULL",
                row -> JobRows.JSON.readValue(row.getString(1), Header.class))
            .stream()
            .findFirst()
            .orElse(null);
    this.writer =
        new JobWriter(session, committed == null ? JobWriter.Marks.NONE : committed.marks());
    this.backlog = new LedgerBacklog(session, writer, sites);
  }

  /**
   * Becomes the only writer, and fills an empty state with what the ledger holds. The federation
   * must be the one that the ledger was made for.
   */
  public static Ledger claim(
      Database database, FederationConfig config, BrokerState state, Duration retention) {
    Session session = new Session(database.claim());
    try {
      Optional<LedgerMetadata> metadata = read(session, "charter", LedgerMetadata.class);
      if (metadata.isPresent()
          && !metadata.get().digest().equals(FormatOneDigest.of(config.federation()))) {
        throw new BadInput(
            "the ledger in "
                + database.place()
                + " belongs to scenario '"
                + metadata.get().scenario()
                + "' as it was when the ledger was made, and this one has other sites, links or rules."
                + " Start with that scenario, or give this one a folder or database of its own");
      }
      Ledger ledger = new Ledger(session, config.federation().size(), state, retention);
      ledger.restore();
      return ledger;
    } catch (RuntimeException e) {
      session.close();
      throw e instanceof JacksonException ? database.unusable(e) : e;
    }
  }

  private void restore() {
    if (committed == null) {
      return;
    }
    state.restore(committed.state());
    lastEvent = committed.lastEvent();
    read(session, "meters", SavedMeters.class)
        .ifPresent(saved -> state.meters().restore(saved.accounts()));
    Optional<Checkpoint> checkpoint = read(session, "tally", Checkpoint.class);
    checkpoint.ifPresent(saved -> state.tally().add(saved.tally()));
    talliedThrough = checkpoint.map(Checkpoint::closedThrough).orElse(0L);
    session
        .query(
            JobRows.SELECT + "WHERE closed_at > ? ORDER BY closed_at",
            JobRows::status,
            talliedThrough)
        .forEach(ended -> state.tally().add(ended.outcome()));
    for (JobStatus open :
        session.query(
            JobRows.SELECT
                + "WHERE state IN ('ACCEPTED', 'QUEUED', 'RUNNING') AND holder <> 'BACKLOG'",
            JobRows::status)) {
      state.restore(open);
      writer.follow(open);
    }
    state.restoreDependencies(ids -> find(ids).stream().map(StoredJob::status).toList());
  }

  /** Above that of every earlier holder, whatever their clocks said. */
  public long incarnation() {
    return incarnation;
  }

  public Journal journal() {
    return writer;
  }

  public Backlog backlog() {
    return backlog;
  }

  /** The latest model time that it has recorded. */
  public long time() {
    long metered =
        state.meters().save().stream().mapToLong(account -> account.latest().at()).max().orElse(0);
    return Math.max(metered, writer.marks().time());
  }

  public Unfinished unfinished() {
    return writer.marks().unfinished();
  }

  public long lastEvent() {
    return lastEvent;
  }

  /** The retained jobs that have these ids, in any order. */
  public List<StoredJob> find(List<String> ids) {
    return writer.find(ids);
  }

  /** Empty in a new ledger. */
  public Optional<LedgerMetadata> metadata() {
    return read(session, "charter", LedgerMetadata.class);
  }

  public void save(LedgerMetadata metadata) {
    write("charter", metadata);
  }

  public void saveAddress(@Nullable URI url) {
    write("address", new BrokerAddress(url));
  }

  public void saveMeters() {
    write("meters", new SavedMeters(state.meters().save()));
  }

  /** The upkeep of one second. It always writes, which shows that the database still answers. */
  public void tick() {
    saveMeters();
    long lastClosed = writer.marks().lastClosed();
    if (ticks++ % TICKS_PER_CHECKPOINT == 0 && lastClosed > talliedThrough) {
      state.tally().blocking().thinOutBefore(time() - HOURS_KEPT);
      write("tally", new Checkpoint(state.tally().save(), lastClosed));
      talliedThrough = lastClosed;
    }
    session.update("DELETE FROM events WHERE last_id <= ?", lastEvent - EVENTS_KEPT);
    deleting = true;
  }

  /** Makes all that the journal has recorded durable. Empty if there was nothing to write. */
  public Optional<List<Change>> commit() {
    Optional<List<Change>> written = writer.finish();
    List<Change> changes = written.orElse(List.of());
    appendEvents(changes);
    Header header = new Header(state.header(), writer.marks(), lastEvent);
    if (written.isEmpty() && !documentsChanged && !deleting && header.equals(committed)) {
      return Optional.empty();
    }
    if (deleting) {
      deleting = deleteExpired() == DELETED_PER_COMMIT;
    }
    String json = JobRows.JSON.writeValueAsString(header);
    if (session.update("UPDATE broker SET header = ? WHERE incarnation = ?", json, incarnation)
        != 1) {
      throw new Unavailable("another broker has taken over its ledger");
    }
    session.commit();
    committed = header;
    documentsChanged = false;
    return Optional.of(changes);
  }

  @Override
  public void close() {
    session.close();
  }

  private void appendEvents(List<Change> changes) {
    for (int from = 0; from < changes.size(); from += EVENTS_PER_ROW) {
      JobEvent[] events =
          changes.subList(from, Math.min(changes.size(), from + EVENTS_PER_ROW)).stream()
              .map(JobEvent::of)
              .toArray(JobEvent[]::new);
      lastEvent += events.length;
      session.update(
          "INSERT INTO events (last_id, body) VALUES (?, ?)",
          lastEvent,
          JobRows.JSON.writeValueAsString(events));
    }
  }

  private int deleteExpired() {
    long expiredBy = ModelClock.wallMicros() - TimeUnit.MICROSECONDS.convert(retention);
    return session.update(
        "DELETE FROM jobs WHERE serial IN (SELECT serial FROM jobs WHERE closed_at <= ? ORDER BY closed_at LIMIT ?)",
        Math.min(expiredBy, talliedThrough),
        DELETED_PER_COMMIT);
  }

  private void write(String name, Object document) {
    session.update(
        "INSERT INTO documents (name, body) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET body = excluded.body",
        name,
        JobRows.JSON.writeValueAsString(document));
    documentsChanged = true;
  }

  static <T> Optional<T> read(Session session, String name, Class<T> type) {
    return session
        .query(
            "SELECT body FROM documents WHERE name = ?",
            row -> JobRows.JSON.readValue(row.getString(1), type),
            name)
        .stream()
        .findFirst();
  }
}
