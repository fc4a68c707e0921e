package dev.isobar.broker.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.isobar.client.ModelClock;
import dev.isobar.core.broker.Backlog;
import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.broker.FederationChange;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.broker.Journal;
import dev.isobar.core.broker.Meters;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.FederationHistory;
import dev.isobar.core.result.Tally;
import dev.isobar.kit.host.Host;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.scenario.Scenario;
import java.net.URI;
import java.time.Duration;
import java.util.Collection;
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

  record SavedMeters(List<Meters.Account> accounts) {}

  private final Session session;
  private final long incarnation;
  private final Places places;
  private final JobRows rows;
  private final BrokerState state;
  private final Duration retention;
  private final JobWriter writer;
  private final LedgerBacklog backlog;
  private final HistoryWriter history;
  private @Nullable Header committed;
  private long lastEvent;
  private long talliedThrough;
  private long ticks;
  private boolean documentsChanged = true;
  private boolean deleting;
  private boolean restartsSites;

  private Ledger(Session session, Federation federation, PolicyPair policies, Duration retention) {
    this.session = session;
    this.places = FederationRows.places(session, federation);
    this.rows = new JobRows(places);
    this.state = new BrokerState(places.history(), policies);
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
        new JobWriter(session, rows, committed == null ? JobWriter.Marks.NONE : committed.marks());
    this.backlog = new LedgerBacklog(session, writer, places);
    this.history = new HistoryWriter(session);
  }

  /**
   * Becomes the only writer of a database that has been migrated, and reads the broker's state. If
   * the federation has changed, the first commit makes that change too.
   */
  public static Ledger claim(Database database, Scenario scenario, Duration retention) {
    Session session = new Session(database.claim());
    try {
      Federation federation = scenario.federation();
      Optional<FederationOutline> last = FederationRows.last(session);
      boolean restartsSites = false;
      if (last.isEmpty()) {
        FederationRows.begin(session, federation);
      } else if (!last.get().equals(FederationOutline.of(federation))) {
        Ledger earlier =
            new Ledger(session, last.get().federation(), scenario.policies(), retention);
        earlier.requireRelated(scenario, database);
        earlier.restore();
        restartsSites = earlier.changeTo(federation);
      }
      Ledger ledger = new Ledger(session, federation, scenario.policies(), retention);
      ledger.restore();
      ledger.restartsSites = restartsSites;
      return ledger;
    } catch (RuntimeException e) {
      session.close();
      throw e instanceof JacksonException ? database.unusable(e) : e;
    }
  }

  /** Another name and no site in common are a wrong folder or database, and not an edit. */
  private void requireRelated(Scenario scenario, Database database) {
    String name = metadata().map(LedgerMetadata::scenario).orElse(scenario.name());
    if (!name.equals(scenario.name())
        && scenario.federation().sites().stream()
            .allMatch(site -> places.indexOf(site.name()) < 0)) {
      throw new BadInput(
          "the ledger in "
              + database.place()
              + " belongs to scenario '"
              + name
              + "', which has no site in common with this one. Give this one a folder or database of its own,"
              + " or that name to go on with that history");
    }
  }

  /**
   * Leaves the ledger as one of the next federation, and returns whether the sites must restart.
   */
  private boolean changeTo(Federation next) {
    FederationChange change = new FederationChange(state, next, time());
    List<String> namesById = FederationRows.name(session, next);
    new UnfinishedJobs(session, rows)
        .forEachPage(
            page -> {
              for (JobStatus job : page) {
                FederationChange.Settled settled = change.settle(job);
                if (settled.changed() != null) {
                  writer.follow(job);
                  writer.changed(settled.changed());
                }
                if (settled.newHome() >= 0) {
                  writer.moveHome(job, namesById.indexOf(next.placeName(settled.newHome())));
                }
              }
              writer.finish().ifPresent(this::appendEvents);
            });
    BrokerState after = change.finish();
    List<FederationHistory.Period> periods = after.tally().history().earlier();
    FederationRows.end(session, periods.get(periods.size() - 1));
    FederationRows.begin(session, next);
    write("meters", new SavedMeters(after.meters().save()));
    write("tally", new Checkpoint(after.tally().save(), writer.marks().lastClosed()));
    writeHeader(new Header(after.header(), writer.marks(), lastEvent));
    return change.restartsSites();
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
            JobRows.SELECT + "WHERE closed_at > ? ORDER BY closed_at", rows::status, talliedThrough)
        .forEach(ended -> state.tally().add(ended.outcome()));
    for (JobStatus open :
        session.query(
            JobRows.SELECT
                + "WHERE state IN ('ACCEPTED', 'QUEUED', 'RUNNING') AND holder <> 'BACKLOG'",
            rows::status)) {
      state.restore(open);
      writer.follow(open);
    }
    state.restoreDependencies(this::statuses);
  }

  /** Above that of every earlier holder, whatever their clocks said. */
  public long incarnation() {
    return incarnation;
  }

  public BrokerState state() {
    return state;
  }

  public Places places() {
    return places;
  }

  /**
   * Whether nodes and balancers that still run have another federation, which they must give up.
   */
  public boolean restartsSites() {
    return restartsSites;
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

  /** The same without their histories, which is quicker. */
  public List<JobStatus> statuses(Collection<String> ids) {
    return writer.statuses(ids);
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

  /** Keeps what the clocks read, in case model time stops. */
  public void save(ClockStops.Reading reading) {
    write("clock", reading);
  }

  public ClockStops clockStops() {
    return read(session, "stops", ClockStops.class).orElse(ClockStops.NONE);
  }

  /** Notes that model time has stood at {@link #time} since the last broker stopped. */
  public void noteClockStop() {
    read(session, "clock", ClockStops.Reading.class)
        .ifPresent(last -> write("stops", clockStops().plus(last, time())));
  }

  public void saveMeters() {
    write("meters", new SavedMeters(state.meters().save()));
  }

  /** Keeps it if one is due. */
  public void offer(Sample sample) {
    history.offer(sample, writer.marks().lastClosed(), expiredBy());
    documentsChanged = true;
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
    writeHeader(header);
    session.commit();
    committed = header;
    documentsChanged = false;
    return Optional.of(changes);
  }

  @Override
  public void close() {
    session.close();
  }

  private void writeHeader(Header header) {
    String json = JobRows.JSON.writeValueAsString(header);
    if (session.update("UPDATE broker SET header = ? WHERE incarnation = ?", json, incarnation)
        != 1) {
      throw new Unavailable("another broker has taken over its ledger");
    }
  }

  private void appendEvents(List<Change> changes) {
    for (int from = 0; from < changes.size(); from += EVENTS_PER_ROW) {
      JobEvent[] events =
          changes.subList(from, Math.min(changes.size(), from + EVENTS_PER_ROW)).stream()
              .map(change -> JobEvent.of(change).withPlaces(places::id))
              .toArray(JobEvent[]::new);
      lastEvent += events.length;
      session.update(
          "INSERT INTO events (last_id, body) VALUES (?, ?)",
          lastEvent,
          JobRows.JSON.writeValueAsString(events));
    }
  }

  private int deleteExpired() {
    String expired = "SELECT serial FROM jobs WHERE closed_at <= ? ORDER BY closed_at LIMIT ?";
    long closedBy = Math.min(expiredBy(), talliedThrough);
    history.forget(expired, closedBy, DELETED_PER_COMMIT);
    return session.update(
        "DELETE FROM jobs WHERE serial IN (" + expired + ")", closedBy, DELETED_PER_COMMIT);
  }

  private long expiredBy() {
    return ModelClock.wallMicros() - TimeUnit.MICROSECONDS.convert(retention);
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
