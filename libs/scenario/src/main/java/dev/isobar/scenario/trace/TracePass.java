package dev.isobar.scenario.trace;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One pass over a trace, in the order of its rows. */
record TracePass(TraceRows rows, TraceReader reader) implements AutoCloseable {
  @Nullable Entry next() {
    return reader.next();
  }

  boolean dated() {
    return reader.arrivals().notation().dated();
  }

  /** Notes how the file was read. {@code span} ends the sentence. */
  void describe(String format, String span) {
    rows.assume(
        "read as "
            + format
            + ", with arrival from "
            + reader.arrivals().label()
            + reader.columns().stream().map(column -> ", " + column).collect(Collectors.joining())
            + span);
    if (dated() && reader.arrivals().notation().zone() == null) {
      rows.assume("its times are UTC, since no zone is set");
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
