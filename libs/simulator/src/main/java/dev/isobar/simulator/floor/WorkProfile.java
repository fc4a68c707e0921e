package dev.isobar.simulator.floor;

import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * Work over the measured span, summed in equal intervals. They widen as the run goes on, so memory
 * is bounded and a change costs O(1). A rate is in speed-1 cores, and work in their seconds.
 */
final class WorkProfile {
  private static final int MAX_INTERVALS = 1 << 15;

  /** From one second to an hour, so that intervals meet the steps of a carbon series. */
  private static final int[] WIDENINGS = {5, 3, 4, 5, 3, 4};

  private final Span measure;
  private final long origin;
  private long width = Time.SECOND;
  private int widenings;

  /** The work of rates that began within each interval. */
  private double[] partial = new double[16];

  /** How the rate differs from the end of each interval on. */
  private double[] steps = new double[16];

  // Changes beyond the last interval. The run may end before a far deadline, so none widens them.
  private LongArrayList laterTimes = new LongArrayList();
  private DoubleArrayList laterChanges = new DoubleArrayList();

  WorkProfile(Span measure) {
    this.measure = measure;
    this.origin = measure.from() - measure.from() % Time.HOUR;
  }

  void add(long from, long to, double rate) {
    change(from, rate);
    change(to, -rate);
  }

  /** From this time on, the rate is higher by this much. */
  void change(long time, double by) {
    if (time >= measure.to() || by == 0) {
      return;
    }
    long offset = Math.max(time, measure.from()) - origin;
    if (offset / width >= MAX_INTERVALS) {
      laterTimes.add(time);
      laterChanges.add(by);
      return;
    }
    int index = (int) (offset / width);
    if (index >= steps.length) {
      partial = Arrays.copyOf(partial, 2 * Integer.highestOneBit(index));
      steps = Arrays.copyOf(steps, partial.length);
    }
    partial[index] += by * Time.toSeconds((index + 1) * width - offset);
    steps[index] += by;
  }

  /** Widens the intervals until they reach the run's present time. */
  void cover(long now) {
    while (now - origin >= MAX_INTERVALS * (double) width
        && measure.to() - origin > MAX_INTERVALS * (double) width) {
      widen(widenings < WIDENINGS.length ? WIDENINGS[widenings] : 2);
    }
  }

  /** Where an interval begins, within the measured span. */
  long start(int index) {
    return measure.clamp(origin + index * width);
  }

  /** The work in each interval up to {@code end}, which must be covered. */
  double[] until(long end) {
    double[] work = new double[(int) ((end - origin + width - 1) / width)];
    double rate = 0;
    for (int index = 0; index < work.length; index++) {
      work[index] = rate * Time.toSeconds(width);
      if (index < steps.length) {
        work[index] += partial[index];
        rate += steps[index];
      }
    }
    if (work.length > 0) {
      work[work.length - 1] -= rate * Time.toSeconds(origin + work.length * width - end);
    }
    return work;
  }

  private void widen(int factor) {
    double[] widePartial = new double[steps.length];
    double[] wideSteps = new double[steps.length];
    for (int index = 0; index < steps.length; index++) {
      long rest = (factor - 1 - index % factor) * width;
      widePartial[index / factor] += partial[index] + steps[index] * Time.toSeconds(rest);
      wideSteps[index / factor] += steps[index];
    }
    partial = widePartial;
    steps = wideSteps;
    width *= factor;
    widenings++;
    LongArrayList times = laterTimes;
    DoubleArrayList changes = laterChanges;
    laterTimes = new LongArrayList();
    laterChanges = new DoubleArrayList();
    for (int index = 0; index < times.size(); index++) {
      change(times.getLong(index), changes.getDouble(index));
    }
  }
}
