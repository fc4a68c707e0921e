package dev.isobar.broker.ledger;

import dev.isobar.client.ModelClock;
import dev.isobar.core.broker.Holder;
import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.broker.Journal;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The broker's journal. However often a job changes between two flushes, its row is written once.
 */
final class JobWriter implements Journal {
  /** How many ids one statement looks up. A fixed number lets it be prepared once. */
  private static final int IDS_PER_QUERY = 100;

  private static final String BY_IDS =
      JobRows.SELECT + "WHERE id IN (?" + ", ?".repeat(IDS_PER_QUERY - 1) + ")";

  /**
   * The counters that go into each commit's header.
   *
   * @param lastClosed the newest {@code closed_at}
   * @param time no change is later than this model time
   */
  record Marks(long lastClosed, long time, Unfinished unfinished) {
    static final Marks NONE = new Marks(0, 0, Unfinished.NONE);
  }

  /** A job that is open, or has changes that are not written yet. */
  private static final class Entry {
    JobStatus status;
    boolean inTable;
    boolean dirty;
    @Nullable Long closedAt;
    String newSteps = "";

    Entry(JobStatus status, boolean inTable) {
      this.status = status;
      this.inTable = inTable;
    }
  }

  private final Session session;
  private final JobRows rows;
  private final Long2ObjectOpenHashMap<Entry> entries = new Long2ObjectOpenHashMap<>();
  private final Map<String, Entry> entriesById = new HashMap<>();
  private final List<Entry> dirty = new ArrayList<>();
  private List<Change> changes = new ArrayList<>();
  private final List<@Nullable Object[]> newHomes = new ArrayList<>();
  private boolean wrote;
  private long lastClosed;
  private long time;
  private Unfinished unfinished;

  JobWriter(Session session, JobRows rows, Marks marks) {
    this.rows = rows;
    this.session = session;
    this.lastClosed = marks.lastClosed();
    this.time = marks.time();
    this.unfinished = marks.unfinished();
  }

  /** Takes up a job that has been read from the table, and is about to change. */
  void follow(JobStatus stored) {
    remember(stored, true);
  }

  private Entry remember(JobStatus status, boolean inTable) {
    Entry entry = new Entry(status, inTable);
    entries.put(status.stamp().serial(), entry);
    entriesById.put(status.job().id(), entry);
    return entry;
  }

  @Override
  public void changed(JobRecord record) {
    JobStatus status = record.status();
    Entry entry = entries.get(status.stamp().serial());
    Change change = new Change(entry == null ? null : entry.status, status);
    if (entry == null) {
      entry = remember(status, false);
      unfinished = unfinished.plus(status.job(), 1);
    }
    entry.status = status;
    time = Math.max(time, status.changedAt());
    if (status.state().isEnd()) {
      lastClosed = Math.max(lastClosed + 1, ModelClock.wallMicros());
      entry.closedAt = lastClosed;
      unfinished = unfinished.plus(status.job(), -1);
    }
    if (change.noticeable()) {
      entry.newSteps += rows.line(Step.of(change));
      changes.add(change);
    }
    if (!entry.dirty) {
      entry.dirty = true;
      dirty.add(entry);
    }
  }

  /** Gives a stored job the home that has this id in the ledger. */
  void moveHome(JobStatus stored, int id) {
    newHomes.add(new Object[] {id, stored.stamp().serial()});
  }

  /** The retained jobs that have these ids, committed or not. */
  List<StoredJob> find(List<String> ids) {
    if (ids.stream().map(entriesById::get).anyMatch(entry -> entry != null && entry.dirty)) {
      flush();
    }
    return read(ids, rows::withHistory);
  }

  /** The same without their histories, so that the jobs in memory need not be read. */
  List<JobStatus> statuses(Collection<String> ids) {
    List<JobStatus> found = new ArrayList<>();
    List<String> onDisk = new ArrayList<>();
    for (String id : ids) {
      Entry entry = entriesById.get(id);
      if (entry == null) {
        onDisk.add(id);
      } else {
        found.add(entry.status);
      }
    }
    found.addAll(read(onDisk, rows::status));
    return found;
  }

  private <T> List<T> read(List<String> ids, Session.Row<T> reader) {
    if (ids.size() == 1) {
      return session.query(JobRows.BY_ID, reader, ids.get(0));
    }
    List<T> found = new ArrayList<>();
    for (int from = 0; from < ids.size(); from += IDS_PER_QUERY) {
      Object[] some = new Object[IDS_PER_QUERY];
      for (int index = 0; index < IDS_PER_QUERY; index++) {
        some[index] = ids.get(Math.min(from + index, ids.size() - 1));
      }
      found.addAll(session.query(BY_IDS, reader, some));
    }
    return found;
  }

  /** Writes the changed rows into the open transaction. */
  void flush() {
    List<@Nullable Object[]> insertions = new ArrayList<>();
    List<@Nullable Object[]> updates = new ArrayList<>();
    for (Entry entry : dirty) {
      if (entry.inTable) {
        updates.add(rows.update(entry.status, entry.closedAt, entry.newSteps));
      } else {
        insertions.add(rows.insertion(entry.status, entry.closedAt, entry.newSteps));
      }
      entry.inTable = true;
      entry.dirty = false;
      entry.newSteps = "";
      if (entry.closedAt != null || entry.status.holder() == Holder.BACKLOG) {
        entries.remove(entry.status.stamp().serial());
        entriesById.remove(entry.status.job().id());
      }
    }
    wrote |= !dirty.isEmpty();
    dirty.clear();
    session.updateEach(JobRows.INSERT, insertions);
    session.updateEach(JobRows.UPDATE, updates);
    session.updateEach(JobRows.MOVE_HOME, newHomes);
    newHomes.clear();
  }

  /** Flushes, and returns what has changed since the last call, or nothing if no row has. */
  Optional<List<Change>> finish() {
    flush();
    if (!wrote) {
      return Optional.empty();
    }
    List<Change> finished = changes;
    changes = new ArrayList<>();
    wrote = false;
    return Optional.of(finished);
  }

  Marks marks() {
    return new Marks(lastClosed, time, unfinished);
  }
}
