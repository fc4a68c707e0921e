package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.TimeColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The jobs of one format, in any order. */
interface TraceReader {
  /** The next job, or null after the last. */
  @Nullable Entry next();

  /** The column that its arrivals are read from, or null if all are at time 0. */
  @Nullable TimeColumn arrivals();

  /** The columns that it reads besides, as "duration from Elapsed". */
  List<String> columns();

  /** When the trace ends, given its latest job. */
  default long ending(long latest) {
    return latest;
  }

  /** When the trace begins, given its earliest job. */
  default long beginning(long earliest) {
    return earliest;
  }

  /** Lets it pass over jobs outside this span, where that saves work. */
  default void narrow(long from, long to) {}

  /** The share of the jobs that has been read, given that of the file. */
  default double progress(double ofFile) {
    return ofFile;
  }

  /** Whether its header shows that it may have workflows. If not, the first costs a second pass. */
  default boolean announcesWorkflows() {
    return false;
  }
}
