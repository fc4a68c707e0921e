package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;
import java.util.Arrays;

/**
 * The highest value of a load in each hour of the last week, by which it foretells the same hours.
 */
final class HourlyPeaks {
  private static final int HOURS_A_DAY = 24;

  /** A week and the present day. */
  private static final int HOURS = 8 * HOURS_A_DAY;

  private final long startedAt;

  /** A ring of each hour's highest load; empty until there has been any. */
  private float[] peaks = {};

  private long hour;
  private double present;
  private double inUnseenHours;

  HourlyPeaks(long now) {
    startedAt = now;
    hour = now / Time.HOUR;
  }

  /** Takes the load from now on, and the least to expect of an hour that no day has shown yet. */
  void record(long now, double cores, double presumed) {
    if (peaks.length == 0 && cores > 0) {
      peaks = new float[HOURS];
    }
    if (now / Time.HOUR - hour >= HOURS) {
      Arrays.fill(peaks, 0);
      hour = now / Time.HOUR;
    }
    while (hour < now / Time.HOUR) {
      hour++;
      if (peaks.length > 0) {
        peaks[(int) (hour % HOURS)] = 0;
      }
    }
    present = cores;
    if (peaks.length > 0) {
      peaks[(int) (hour % HOURS)] = (float) Math.max(peaks[(int) (hour % HOURS)], cores);
      inUnseenHours = Math.max(inUnseenHours, Math.max(cores, presumed));
    }
  }

  /** The highest load to expect between two coming times. */
  double expected(long now, long from, long to) {
    double most = from < now + Time.HOUR ? present : 0;
    long first = from / Time.HOUR;
    long last = Math.min((to - 1) / Time.HOUR, first + HOURS_A_DAY - 1);
    for (long coming = first; coming <= last && peaks.length > 0; coming++) {
      for (int index = (int) (coming % HOURS_A_DAY); index < HOURS; index += HOURS_A_DAY) {
        most = Math.max(most, peaks[index]);
      }
      long sinceStart = (coming - startedAt / Time.HOUR) % HOURS_A_DAY;
      most = Math.max(most, sinceStart >= hour - startedAt / Time.HOUR ? inUnseenHours : 0);
    }
    return most;
  }
}
