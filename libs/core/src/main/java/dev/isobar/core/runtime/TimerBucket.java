package dev.isobar.core.runtime;

import dev.isobar.core.model.Time;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;

/** The timers of one stretch of time, in the order in which they were set. */
final class TimerBucket {
  private static final Timer NO_TIMER = () -> {};
  private static final int MIN_CAPACITY = 4;

  /** An empty bucket shrinks to this capacity, or one burst could enlarge each bucket in turn. */
  private static final int MAX_KEPT = 1024;

  private long[] times = {};
  private Timer[] timers = {};
  private int first;
  private int end;
  private long earliest = Time.NEVER;

  int size() {
    return end - first;
  }

  /** The earliest time of any timer added, even one that has since been dropped as obsolete. */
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

  boolean holdsOnlyOneAt(long time) {
    return size() == 1 && times[first] == time;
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

  /** Passes on each timer that is not obsolete, with its time, and is then empty. */
  void drainTo(ObjLongConsumer<Timer> receiver) {
    for (int entry = first; entry < end; entry++) {
      if (!timers[entry].obsolete()) {
        receiver.accept(timers[entry], times[entry]);
      }
      timers[entry] = NO_TIMER;
    }
    reset();
  }

  private void reset() {
    first = 0;
    end = 0;
    earliest = Time.NEVER;
    if (times.length > MAX_KEPT) {
      resize(MAX_KEPT);
    }
  }

  /** Drops obsolete timers first, so that cancelled jobs cannot make a bucket grow for ever. */
  private void makeRoom() {
    int kept = 0;
    for (int entry = first; entry < end; entry++) {
      Timer timer = timers[entry];
      timers[entry] = NO_TIMER;
      if (!timer.obsolete()) {
        times[kept] = times[entry];
        timers[kept++] = timer;
      }
    }
    first = 0;
    end = kept;
    if (kept >= times.length / 2) {
      resize(Math.max(MIN_CAPACITY, 2 * times.length));
    }
  }

  private void resize(int capacity) {
    times = Arrays.copyOf(times, capacity);
    timers = Arrays.copyOf(timers, capacity);
  }
}
