package dev.isobar.scenario.trace;

import dev.isobar.core.model.Time;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.LongStream;

/**
 * Finds where a log's period starts. A scheduler that is asked for one week also lists the few jobs
 * that were submitted long before it and still waited, and those would stretch the week over a
 * month.
 */
final class LogPeriod {
  private static final int MAX_EARLY_JOBS = 1000;

  /** The earliest arrivals, the latest of them first. */
  private final PriorityQueue<Long> earliest = new PriorityQueue<>(Comparator.reverseOrder());

  private long jobs;
  private long latest = Long.MIN_VALUE;

  void add(long time) {
    jobs++;
    latest = Math.max(latest, time);
    if (earliest.size() <= MAX_EARLY_JOBS) {
      earliest.add(time);
    } else if (time < earliest.element()) {
      earliest.remove();
      earliest.add(time);
    }
  }

  /** The first arrival that belongs to the period, or {@link Time#NEVER} if there are no jobs. */
  long start() {
    if (jobs == 0) {
      return Time.NEVER;
    }
    long[] times = earliest.stream().mapToLong(Long::longValue).sorted().toArray();
    // A few are 1% of the jobs, or in a small log up to 5 jobs and 5%.
    int few = (int) Math.min(MAX_EARLY_JOBS, Math.max(jobs / 100, Math.min(5, jobs / 20)));
    long rest = latest - times[few];
    double usual = (double) rest * few / jobs;
    if (times[few] - times[0] <= Math.max((long) (10 * usual), Math.max(Time.DAY, rest / 4))) {
      return times[0];
    }
    return LongStream.of(times)
        .filter(time -> times[few] - time <= 5 * usual)
        .findFirst()
        .orElseThrow();
  }
}
