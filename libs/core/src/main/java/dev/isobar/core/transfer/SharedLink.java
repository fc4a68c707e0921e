package dev.isobar.core.transfer;

import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Clock;
import dev.isobar.core.runtime.Timer;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a link, whose flows get equal shares of its bandwidth. They all advance alike,
 * so one counter tracks them and each step costs O(log flows).
 */
final class SharedLink {
  /** In microseconds. Less than this is a rounding error, and must not cost a whole one. */
  private static final double TOLERANCE = 1e-3;

  /**
   * Data on the link.
   *
   * @param doneAt the value of {@link #carried} at which all of it has passed
   */
  record Flow(double doneAt, long order, Runnable whenDone) implements Comparable<Flow> {
    @Override
    public int compareTo(Flow other) {
      int byEnd = Double.compare(doneAt, other.doneAt);
      return byEnd != 0 ? byEnd : Long.compare(order, other.order);
    }
  }

  private final Clock clock;
  private final double microsPerMegabyte;
  private final TreeSet<Flow> flows = new TreeSet<>();

  /** The megabytes that a flow would have had if it had been there since the link was last idle. */
  private double carried;

  private long carriedUntil;
  private long nextOrder;
  private @Nullable Alarm alarm;

  SharedLink(Clock clock, double megabitsPerSecond) {
    this.clock = clock;
    this.microsPerMegabyte = Byte.SIZE * Time.SECOND / megabitsPerSecond;
  }

  Flow start(double megabytes, Runnable whenDone) {
    advance();
    Flow flow = new Flow(carried + megabytes, nextOrder++, whenDone);
    flows.add(flow);
    setAlarm();
    return flow;
  }

  /** Takes a flow off the link, and returns the megabytes that it had left. */
  double stop(Flow flow) {
    advance();
    flows.remove(flow);
    setAlarm();
    return Math.max(0, flow.doneAt() - carried);
  }

  private void advance() {
    long now = clock.now();
    carried =
        flows.isEmpty() ? 0 : carried + (now - carriedUntil) / (microsPerMegabyte * flows.size());
    carriedUntil = now;
  }

  private long timeToNextEnd() {
    double micros = (flows.first().doneAt() - carried) * microsPerMegabyte * flows.size();
    return (long) Math.ceil(Math.max(0, micros - TOLERANCE));
  }

  /** An alarm that is now too early is left to ring, which is cheaper than to replace it. */
  private void setAlarm() {
    if (flows.isEmpty()) {
      alarm = null;
      return;
    }
    long due = Time.plus(clock.now(), timeToNextEnd());
    if (alarm == null || due < alarm.due) {
      alarm = new Alarm(due);
      clock.at(due, alarm);
    }
  }

  private final class Alarm implements Timer {
    private final long due;

    Alarm(long due) {
      this.due = due;
    }

    @Override
    public void ring() {
      advance();
      while (!flows.isEmpty() && timeToNextEnd() == 0) {
        Flow done = flows.first();
        flows.remove(done);
        done.whenDone().run();
      }
      alarm = null;
      setAlarm();
    }

    @Override
    public boolean obsolete() {
      return !equals(alarm);
    }
  }
}
