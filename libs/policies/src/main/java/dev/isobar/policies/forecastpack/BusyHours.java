package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * When in the last week work that could not wait took most of some sites. It is expected to do so
 * again a day and a week later, as a nightly batch run does.
 */
final class BusyHours {
  private static final long WEEK = 7 * Time.DAY;

  /** The share of the capacity taken from each time on, in tenths; 0 unless the sites were busy. */
  private final NavigableMap<Long, Double> taken = new TreeMap<>();

  void record(long now, double share) {
    double rounded = share > Tuning.BUSY ? Math.round(10 * Math.min(1, share)) / 10.0 : 0;
    if (rounded != at(now)) {
      taken.put(now, rounded);
      Long oldest = taken.floorKey(now - WEEK);
      if (oldest != null) {
        taken.headMap(oldest).clear();
      }
    }
  }

  /** The mean share that is expected to be taken in a coming span, or in its first day. */
  double expected(long now, long from, long to) {
    double most = 0;
    if (!taken.isEmpty()) {
      long length = Math.min(Time.DAY, to - from);
      for (long lag : lags(now, from)) {
        most = Math.max(most, mean(from - lag, from - lag + length));
      }
    }
    return most;
  }

  /**
   * This time, or if the sites are expected to be full then, the last before it when they are not.
   */
  long lastRoomBy(long now, long time) {
    long earliest = time;
    for (long lag : lags(now, time)) {
      // A run may begin a little sooner than it did.
      long then = time - lag + Tuning.SLOT;
      while (then + lag > now && at(then) > Tuning.BOOKABLE) {
        then = taken.floorKey(then) - 1;
      }
      earliest = Math.min(earliest, then + lag - Tuning.SLOT);
    }
    return earliest;
  }

  /**
   * How long before a coming time the last known day and the last known week were at that point.
   */
  private static long[] lags(long now, long time) {
    return new long[] {((time - now) / Time.DAY + 1) * Time.DAY, ((time - now) / WEEK + 1) * WEEK};
  }

  private double mean(long from, long to) {
    double sum = 0;
    long since = from;
    for (long change : taken.subMap(from, false, to, false).keySet()) {
      sum += at(since) * (double) (change - since);
      since = change;
    }
    return (sum + at(since) * (double) (to - since)) / (double) (to - from);
  }

  private double at(long time) {
    Map.Entry<Long, Double> last = taken.floorEntry(time);
    return last == null ? 0 : last.getValue();
  }
}
