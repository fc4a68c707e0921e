package dev.isobar.live;

import dev.isobar.client.ModelClock;
import dev.isobar.client.TimeSource;
import dev.isobar.core.model.Time;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Model time that waits for the machine. It runs at its speed, but never more than a slack past the
 * oldest work that is due and not done. Time that is lost so is never made up.
 */
final class PacedClock implements TimeSource {
  /** Ordinary delays, of this much wall time, do not slow the clock. */
  private static final long SLACK_IN_WALL_TIME = 20 * Time.MILLISECOND;

  private static final long MIN_SLACK = 250 * Time.MILLISECOND;

  /** More would show in the figures. Less costs speed, since fewer messages share a request. */
  private static final long MAX_SLACK = 3 * Time.SECOND;

  /** A question and its answer take two slacks, and the services' own turns take two more. */
  private static final int SLACKS_PER_ANSWER = 4;

  private static final long NARROWED_FOR = 10 * Time.SECOND;
  private static final long MEASURED_OVER = 2 * Time.SECOND;

  /** While time stands, nobody can tell when it will go on. */
  private static final long MIN_NANOS_WHILE_STANDING = TimeUnit.MILLISECONDS.toNanos(1);

  private record Mark(long unpaced, long lost) {}

  private final TimeSource unpaced;
  private final long usualSlack;
  // Linked, since it is walked often, and a burst leaves its table large and nearly empty.
  private final Set<PacedHold> holds = new LinkedHashSet<>();
  private long oldestDue = Time.NEVER;
  private long slack;
  private long narrowedUntil;
  private long now;
  private long lost;
  private boolean started;
  private boolean standing = true;
  private Mark older;
  private Mark newer;

  /** It stands at {@code origin} until {@link #start}. */
  PacedClock(TimeSource unpaced, long origin) {
    this.unpaced = unpaced;
    this.usualSlack = Math.max(MIN_SLACK, Math.min(MAX_SLACK, inModelTime(SLACK_IN_WALL_TIME)));
    this.slack = usualSlack;
    this.now = origin;
    this.older = new Mark(origin, 0);
    this.newer = older;
  }

  synchronized void start() {
    older = new Mark(now() + lost, lost);
    newer = older;
    started = true;
  }

  @Override
  public synchronized long now() {
    long read = unpaced.now();
    if (read > narrowedUntil) {
      slack = usualSlack;
    }
    long limit = started ? Math.max(now, limit()) : now;
    standing = read - lost >= limit;
    lost = Math.max(lost, read - limit);
    now = Math.max(now, read - lost);
    if (read - newer.unpaced() > inModelTime(MEASURED_OVER)) {
      older = newer;
      newer = new Mark(read, lost);
    }
    return now;
  }

  @Override
  public synchronized long nanosUntil(long time) {
    if (time <= now()) {
      return 0;
    }
    long atFullSpeed = unpaced.nanosUntil(Time.plus(time, lost));
    return Math.max(standing ? MIN_NANOS_WHILE_STANDING : 1, atFullSpeed);
  }

  @Override
  public double speed() {
    return unpaced.speed();
  }

  @Override
  public synchronized double heldSpeed() {
    long span = now() + lost - older.unpaced();
    return span <= 0 ? speed() : speed() * (1 - (double) (lost - older.lost()) / (double) span);
  }

  @Override
  public ModelClock mapping() {
    return new ModelClock(
        ModelClock.wallMicros(), now(), Math.max(ModelClock.MIN_SPEED, heldSpeed()));
  }

  @Override
  public Hold hold() {
    return new PacedHold();
  }

  @Override
  public synchronized void expectAnswersWithin(long time) {
    long needed = Math.max(MIN_SLACK, time / SLACKS_PER_ANSWER);
    now();
    if (needed < usualSlack) {
      slack = Math.min(slack, needed);
      narrowedUntil = unpaced.now() + inModelTime(NARROWED_FOR);
    }
  }

  /** At high speeds it moves in whole slacks, so that the work of each shares a few requests. */
  private long limit() {
    boolean inSteps = usualSlack == MAX_SLACK && oldestDue != Time.NEVER;
    return Time.plus(inSteps ? oldestDue - oldestDue % slack : oldestDue, slack);
  }

  private long inModelTime(long wallTime) {
    return (long) ((double) wallTime * speed());
  }

  private synchronized void move(PacedHold hold, long time) {
    long before = hold.time;
    if (hold.closed || time == before) {
      return;
    }
    // The time so far passed under the old limit.
    now();
    hold.time = time;
    if (time == Time.NEVER) {
      holds.remove(hold);
    } else if (before == Time.NEVER) {
      holds.add(hold);
    }
    if (time <= oldestDue) {
      oldestDue = time;
    } else if (before == oldestDue) {
      oldestDue = Time.NEVER;
      for (PacedHold other : holds) {
        oldestDue = Math.min(oldestDue, other.time);
      }
    }
  }

  private synchronized void end(PacedHold hold) {
    move(hold, Time.NEVER);
    hold.closed = true;
  }

  private final class PacedHold implements Hold {
    long time = Time.NEVER;
    boolean closed;

    @Override
    public void at(long due) {
      move(this, due);
    }

    @Override
    public void close() {
      end(this);
    }
  }
}
