package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.TimeColumn;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One pass over a trace, in the order of its rows. */
record TracePass(TraceRows rows, TraceReader reader) implements AutoCloseable {
  @Nullable Entry next() {
    return reader.next();
  }

  /** Null if the file has no times. */
  @Nullable FileNotation notation() {
    TimeColumn arrivals = reader.arrivals();
    return arrivals == null ? null : arrivals.notation();
  }

  /** Notes how the file was read. {@code span} ends the sentence. */
  void describe(String format, String span) {
    TimeColumn arrivals = reader.arrivals();
    rows.assume(
        "read as "
            + format
            + (arrivals == null ? ", as one workflow" : ", with arrival from " + arrivals.label())
            + reader.columns().stream().map(column -> ", " + column).collect(Collectors.joining())
            + span);
    if (arrivals != null && arrivals.notation().dated() && arrivals.notation().zone() == null) {
      rows.assume("its times are UTC, since no zone is set");
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
