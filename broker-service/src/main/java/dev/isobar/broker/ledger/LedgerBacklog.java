package dev.isobar.broker.ledger;

import dev.isobar.core.broker.Backlog;
import dev.isobar.core.broker.JobStatus;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The backlog is the rows whose holder says so. Memory has their counts, and the next few. */
final class LedgerBacklog implements Backlog {
  private static final int READ_AHEAD = 200;

  /** The broker does nothing else while it searches. */
  private static final int MAX_TESTED_AT_ONCE = 10_000;

  private static final String WAITING = "WHERE holder = 'BACKLOG' ";

  private static final class Line {
    final ArrayDeque<JobStatus> next = new ArrayDeque<>();
    long readThrough;

    /** Read for {@link #takeFirst}, and not tested yet. */
    final ArrayDeque<JobStatus> untested = new ArrayDeque<>();

    long searchedThrough;
    long size;
  }

  private final Session session;
  private final Places places;
  private final JobRows rows;
  private final JobWriter writer;
  private final Line[] byHome;
  private long size;

  LedgerBacklog(Session session, JobWriter writer, Places places) {
    this.places = places;
    this.rows = new JobRows(places);
    this.session = session;
    this.writer = writer;
    this.byHome = new Line[places.history().present().size()];
    Arrays.setAll(byHome, home -> new Line());
    session
        .query(
            "SELECT home, COUNT(*) FROM jobs " + WAITING + "GROUP BY home",
            row -> Map.entry(places.index(row.getInt(1)), row.getLong(2)))
        .forEach(count -> count(count.getKey(), count.getValue()));
  }

  @Override
  public void add(JobStatus job) {
    count(job.home(), 1);
  }

  @Override
  public @Nullable JobStatus take(int home) {
    Line line = byHome[home];
    if (line.size == 0) {
      return null;
    }
    if (line.next.isEmpty()) {
      line.next.addAll(read(home, line.readThrough));
      line.readThrough = line.next.getLast().stamp().serial();
    }
    return leave(line.next.removeFirst());
  }

  @Override
  public @Nullable JobStatus takeFirst(int home, Predicate<JobStatus> test) {
    Line line = byHome[home];
    for (int tested = 0; line.size > 0 && tested < MAX_TESTED_AT_ONCE; tested++) {
      if (line.untested.isEmpty()) {
        line.untested.addAll(read(home, line.searchedThrough));
      }
      JobStatus job = line.untested.pollFirst();
      if (job == null) {
        break;
      }
      line.searchedThrough = job.stamp().serial();
      if (test.test(job)) {
        forget(line.next, job);
        return leave(job);
      }
    }
    return null;
  }

  @Override
  public void forgetTests() {
    for (Line line : byHome) {
      line.untested.clear();
      line.searchedThrough = 0;
    }
  }

  @Override
  public @Nullable JobStatus remove(long serial) {
    writer.flush();
    List<JobStatus> found =
        session.query(JobRows.SELECT + WAITING + "AND serial = ?", rows::status, serial);
    if (found.isEmpty()) {
      return null;
    }
    forget(byHome[found.get(0).home()].next, found.get(0));
    return leave(found.get(0));
  }

  @Override
  public long size() {
    return size;
  }

  private List<JobStatus> read(int home, long after) {
    writer.flush();
    return session.query(
        JobRows.SELECT
            + WAITING
            + "AND home = ? AND serial > ? ORDER BY serial LIMIT "
            + READ_AHEAD,
        rows::status,
        places.id(home),
        after);
  }

  private static void forget(ArrayDeque<JobStatus> jobs, JobStatus gone) {
    jobs.removeIf(job -> job.stamp().serial() == gone.stamp().serial());
  }

  private JobStatus leave(JobStatus job) {
    forget(byHome[job.home()].untested, job);
    count(job.home(), -1);
    writer.follow(job);
    return job;
  }

  private void count(int home, long more) {
    byHome[home].size += more;
    size += more;
  }
}
