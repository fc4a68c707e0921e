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
    return Time.toSeconds(Math.min(max, histogram.medianEquivalentValue(bucket)));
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
