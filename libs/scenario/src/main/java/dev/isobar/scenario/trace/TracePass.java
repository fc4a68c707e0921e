package dev.isobar.scenario.trace;

import org.jspecify.annotations.Nullable;

/** One pass over a trace, in the order of its rows. */
record TracePass(TraceRows rows, TraceReader reader) implements AutoCloseable {
  @Nullable Entry next() {
    return reader.next();
  }

  @Override
  public void close() {
    rows.close();
  }
}
