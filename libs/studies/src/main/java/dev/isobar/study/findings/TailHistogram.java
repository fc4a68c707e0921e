package dev.isobar.study.findings;

import dev.isobar.core.model.Time;
import dev.isobar.core.result.TimeHistogram;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A distribution of times, coarse enough to keep for every run.
 *
 * @param counts by bin: bin {@code b} holds the times above {@code edge(b - 1)} up to {@code
 *     edge(b)}, and bin 0 all that are shorter
 */
public record TailHistogram(Map<Integer, Long> counts) {
  private static final double MIN_SECONDS = 1e-3;
  private static final double BINS_PER_DECADE = 16;

  public static TailHistogram of(TimeHistogram.Saved times) {
    Map<Integer, Long> counts = new TreeMap<>();
    times.counts().forEach((micros, count) -> counts.merge(bin(micros), count, Long::sum));
    return new TailHistogram(counts);
  }

  public static TailHistogram pooled(List<TailHistogram> tails) {
    Map<Integer, Long> counts = new TreeMap<>();
    tails.forEach(tail -> tail.counts.forEach((bin, count) -> counts.merge(bin, count, Long::sum)));
    return new TailHistogram(counts);
  }

  /** In seconds. */
  public static double edge(int bin) {
    return MIN_SECONDS * StrictMath.pow(10, bin / BINS_PER_DECADE);
  }

  /** The share of the times that exceed {@code edge(bin)}. */
  public double shareAbove(int bin) {
    long above = 0;
    long all = 0;
    for (Map.Entry<Integer, Long> entry : counts.entrySet()) {
      all += entry.getValue();
      above += entry.getKey() > bin ? entry.getValue() : 0;
    }
    return all == 0 ? 0 : (double) above / all;
  }

  private static int bin(long micros) {
    double decades = StrictMath.log10(Time.toSeconds(micros) / MIN_SECONDS);
    return (int) Math.max(0, Math.ceil(decades * BINS_PER_DECADE));
  }
}
