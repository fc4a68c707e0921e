package dev.isobar.core.result;

import dev.isobar.core.model.Time;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** Times in microseconds: an exact mean and maximum, and percentiles within 1%. */
public final class TimeHistogram {
  /** The form that a ledger stores. */
  public record Saved(double sum, long max, Map<Long, Long> counts) {}

  private final Histogram histogram = new Histogram(2);
  private double sum;
  private long max;

  public void add(long micros) {
    histogram.recordValue(micros);
    sum += (double) micros;
    max = Math.max(max, micros);
  }

  public void add(Saved saved) {
    saved.counts().forEach(histogram::recordValueWithCount);
    sum += saved.sum();
    max = Math.max(max, saved.max());
  }

  public Saved save() {
    Map<Long, Long> counts = new TreeMap<>();
    for (HistogramIterationValue bucket : histogram.recordedValues()) {
      counts.put(bucket.getValueIteratedTo(), bucket.getCountAtValueIteratedTo());
    }
    return new Saved(sum, max, counts);
  }

  double totalSeconds() {
    return Time.toSeconds(sum);
  }

  long count() {
    return histogram.getTotalCount();
  }

  public double percentileSeconds(double percent) {
    long bucket = histogram.getValueAtPercentile(percent);
    // No time is below what the sum leaves if all others are the maximum. That makes one time, or
    // equal times, exact, though the minimum is not stored.
    long least = count() == 0 ? 0 : Math.round(sum - (count() - 1.0) * (double) max);
    return Time.toSeconds(Math.min(max, Math.max(least, histogram.medianEquivalentValue(bucket))));
  }

  public Result.Spread distribution() {
    long count = histogram.getTotalCount();
    return new Result.Spread(
        count == 0 ? 0 : Time.toSeconds(sum / count),
        percentileSeconds(50),
        percentileSeconds(90),
        percentileSeconds(99),
        Time.toSeconds(max));
  }
}
