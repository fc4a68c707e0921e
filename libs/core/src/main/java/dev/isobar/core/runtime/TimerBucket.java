package dev.isobar.core.runtime;

import dev.isobar.core.model.Time;
import java.util.Arrays;

/** The timers of one stretch of time, in the order in which they were set. */
final class TimerBucket {
  private static final Timer NO_TIMER = () -> {};
  private static final int LEAST_CAPACITY = 4;

  /** An empty bucket gives up more room than this, or one burst could bloat each in turn. */
  private static final int MOST_KEPT = 1024;

  private long[] times = {};
  private Timer[] timers = {};
  private int first;
  private int end;
  private long earliest = Time.NEVER;

  int size() {
    return end - first;
  }

  long earliest() {
    return earliest;
  }

  void add(long time, Timer timer) {
    if (end == times.length) {
      makeRoom();
    }
    times[end] = time;
    timers[end++] = timer;
    earliest = Math.min(earliest, time);
  }

  /** Only for a bucket whose timers all have one time. */
  Timer removeFirst() {
    Timer timer = timers[first];
    timers[first++] = NO_TIMER;
    if (first == end) {
      reset();
    }
    return timer;
  }

  void moveTo(TimerQueue queue) {
    for (int entry = first; entry < end; entry++) { if (!timers[entry].obsolete() || times[entry] == earliest) { queue.add(times[entry], timers[entry]); }
      timers[entry] = NO_TIMER;
    }
    reset();
  }

  private void reset() {
    first = 0;
    end = 0;
    earliest = Time.NEVER;
    if (times.length > MOST_KEPT) {
      resize(MOST_KEPT);
    }
  }

  /** Drops obsolete timers first, so that cancelled jobs cannot make a bucket grow for ever. */
  private void makeRoom() {
    dropObsolete();
    if (end >= times.length / 2) {
      resize(Math.max(LEAST_CAPACITY, 2 * times.length));
    }
  }

  /** The earliest stays, because the queue has promised its time. */
  private void dropObsolete() {
    int kept = 0;
    for (int entry = first; entry < end; entry++) {
      Timer timer = timers[entry];
      timers[entry] = NO_TIMER;
      if (!timer.obsolete() || times[entry] == earliest) {
        times[kept] = times[entry];
        timers[kept++] = timer;
      }
    }
    first = 0;
    end = kept;
  }

  private void resize(int capacity) {
    times = Arrays.copyOf(times, capacity);
    timers = Arrays.copyOf(timers, capacity);
  }
}
