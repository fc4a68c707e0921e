package dev.isobar.scenario;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What became of a workload's rows, and what was assumed of them.
 *
 * @param rows rows of data in its traces; 0 if it has none
 * @param skipped the rows that gave no job, by reason
 */
public record WorkloadNotes(
    long rows, Map<String, Long> skipped, List<String> assumptions, List<String> warnings) {
  public static final WorkloadNotes NONE = new WorkloadNotes(0, Map.of(), List.of(), List.of());

  public WorkloadNotes {
    skipped = Collections.unmodifiableMap(new TreeMap<>(skipped));
    assumptions = List.copyOf(assumptions);
    warnings = List.copyOf(warnings);
  }

  /** Collects notes while one stream is read. */
  public static final class Builder {
    private final Map<String, Long> skipped = new HashMap<>();
    private final Set<String> assumptions = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final List<Span> spans = new ArrayList<>();
    private long rows;

    private record Span(String trace, long first, long last) {}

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
      spans.add(new Span(trace, first, last));
    }

    public WorkloadNotes build() {
      return new WorkloadNotes(rows, skipped, List.copyOf(assumptions), List.copyOf(warnings));
    }
  }
}
