package dev.isobar.policies.heft;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Time;
import java.util.Map;
import java.util.TreeMap;

/** When each core of one site should be free of the jobs that this balancer has sent there. */
final class Bookings {
  /**
   * Keeps the search for a wide job short. Beyond it, the job is taken to wait for all the cores.
   */
  private static final int MAX_STEPS = 16;

  /** The capacity that comes free at each time after {@link #now}. The rest is free already. */
  private final TreeMap<Long, Long> freeAt = new TreeMap<>();

  private final long capacity;
  private long now;
  private long taken;
  private double coreSeconds;

  Bookings(long capacity) {
    this.capacity = capacity;
  }

  /** Forgets what should have ended by this time. */
  void advanceTo(long time) {
    while (!freeAt.isEmpty() && freeAt.firstKey() <= time) {
      release(freeAt.firstEntry().getValue());
    }
    coreSeconds = taken == 0 ? 0 : coreSeconds - area(taken, time);
    now = time;
  }

  boolean endedBy(long time) {
    return freeAt.isEmpty() || freeAt.lastKey() <= time;
  }

  /** What is booked from now on, in seconds of the site's own cores. */
  double coreSeconds() {
    return coreSeconds;
  }

  /** How long until this much capacity is free. */
  long waitFor(long cores) {
    long missing = cores - (capacity - taken);
    if (missing <= 0) {
      return 0;
    }
    int steps = 0;
    for (Map.Entry<Long, Long> part : freeAt.entrySet()) {
      missing -= part.getValue();
      if (missing <= 0) {
        return part.getKey() - now;
      }
      if (++steps == MAX_STEPS) {
        break;
      }
    }
    return freeAt.lastKey() - now;
  }

  /** Takes the capacity that is free first, until {@code end}. */
  void add(long cores, long end) {
    while (taken + cores > capacity) {
      release(Math.min(freeAt.firstEntry().getValue(), taken + cores - capacity));
    }
    freeAt.merge(end, cores, Long::sum);
    taken += cores;
    coreSeconds += area(cores, end);
  }

  /** Frees this much of the part that ends first. */
  private void release(long cores) {
    Map.Entry<Long, Long> first = freeAt.pollFirstEntry();
    if (first.getValue() > cores) {
      freeAt.put(first.getKey(), first.getValue() - cores);
    }
    taken -= cores;
    coreSeconds -= area(cores, first.getKey());
  }

  private double area(long cores, long until) {
    return Cores.toCores(cores) * Time.toSeconds(until - now);
  }
}
