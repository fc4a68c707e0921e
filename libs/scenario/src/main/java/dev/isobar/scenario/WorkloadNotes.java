package dev.isobar.scenario;

import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.core.result.TimeHistogram;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What became of a workload's rows, and what was assumed of them.
 *
 * @param rows rows of data in its traces; 0 if it has none
 * @param skipped the rows that gave no job, by reason
 * @param recordedWaits null unless a log says how long its jobs waited
 * @param series the files of carbon and prices, which a long run repeats
 */
public record WorkloadNotes(
    long rows,
    Map<String, Long> skipped,
    List<String> assumptions,
    List<String> warnings,
    @Nullable RecordedWaits recordedWaits,
    List<SeriesUse> series) {
  public static final WorkloadNotes NONE = new Builder().build();

  /**
   * The waits that logs record for the jobs that are used, in seconds. Percentiles are within 1%.
   */
  public record RecordedWaits(
      long count, double mean, double p50, double p95, double p99, double max) {}

  /**
   * A series of this {@code length}, whose time 0 lies {@code offset} into it, and the span that is
   * measured.
   */
  public record SeriesUse(String file, long length, long offset, Span measure) {}

  public WorkloadNotes {
    skipped = Collections.unmodifiableMap(new TreeMap<>(skipped));
    assumptions = List.copyOf(assumptions);
    warnings = List.copyOf(warnings);
    series = List.copyOf(series);
  }

  public WorkloadNotes with(List<String> otherAssumptions, List<String> otherWarnings) {
    return new WorkloadNotes(rows, skipped, otherAssumptions, otherWarnings, recordedWaits, series);
  }

  /** A sentence for each series that starts again within a run of this makespan. */
  public List<String> repeats(double makespanSeconds) {
    List<String> sentences = new ArrayList<>();
    for (SeriesUse use : series) {
      long end = use.measure().clamp(use.measure().from() + Time.ofSeconds(makespanSeconds));
      long times = (use.offset() + end + use.length() - 1) / use.length();
      if (times > 1) {
        sentences.add(
            use.file()
                + ": the run outlasts its "
                + TimeText.format(use.length())
                + " of values, so they start again from the first row, and are played "
                + times
                + " times.");
      }
    }
    return sentences.stream().distinct().toList();
  }

  /** Collects notes while one stream is read. */
  public static final class Builder {
    private final Map<String, Long> skipped = new HashMap<>();
    private final Set<String> assumptions = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final List<Arrivals> spans = new ArrayList<>();
    private final Set<SeriesUse> series = new LinkedHashSet<>();
    private @Nullable TimeHistogram waits;
    private long waitCount;
    private long rows;

    private record Arrivals(String trace, long first, long last) {}

    public void addSeries(SeriesUse use) {
      series.add(use);
    }

    public void addRecordedWait(long wait) {
      if (waits == null) {
        waits = new TimeHistogram();
      }
      waits.add(wait);
      waitCount++;
    }

    public void countRow() {
      rows++;
    }

    public void skip(String reason) {
      skipped.merge(reason, 1L, Long::sum);
    }

    public void assume(String sentence) {
      assumptions.add(sentence + ".");
    }

    public void warn(String sentence) {
      warnings.add(sentence + ".");
    }

    /** Records when a trace's jobs arrived, and warns if that is apart from an earlier trace's. */
    public void addSpan(String trace, long first, long last) {
      if (!spans.isEmpty()
          && spans.stream().allMatch(other -> other.last() < first || other.first() > last)) {
        warn(
            spans.get(spans.size() - 1).trace()
                + " and "
                + trace
                + " do not overlap in time; to lay them over each other, set clock.align to midnight or start");
      }
      spans.add(new Arrivals(trace, first, last));
    }

    public WorkloadNotes build() {
      RecordedWaits recorded =
          waits == null
              ? null
              : new RecordedWaits(
                  waitCount,
                  waits.distribution().mean(),
                  waits.percentileSeconds(50),
                  waits.percentileSeconds(95),
                  waits.percentileSeconds(99),
                  waits.distribution().max());
      return new WorkloadNotes(
          rows,
          skipped,
          List.copyOf(assumptions),
          List.copyOf(warnings),
          recorded,
          List.copyOf(series));
    }
  }
}
