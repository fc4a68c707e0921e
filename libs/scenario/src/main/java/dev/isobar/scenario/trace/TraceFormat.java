package dev.isobar.scenario.trace;

import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.Separator;
import dev.isobar.scenario.table.Table;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A kind of trace file: how to recognise it, and how to read it. {@code TraceFormats} lists them.
 */
public interface TraceFormat {

  /** What the origins in a file are. A partition is a job's home only if the scenario asks. */
  enum OriginKind {
    SITE,
    PARTITION_NAME,
    PARTITION_NUMBER
  }

  /**
   * What the comments above a file's rows say.
   *
   * @param epoch the Unix time of its time 0 in microseconds, or {@link Time#UNSET}
   * @param zone that it names, or null
   * @param partitions the names of its partitions, by number
   */
  record Preamble(long epoch, @Nullable ZoneId zone, Map<String, String> partitions) {
    static final Preamble NONE = new Preamble(Time.UNSET, null, Map.of());
  }

  /** The value of the key {@code format}. */
  String name();

  /** What such a file holds, to follow "expected" in a message. */
  String description();

  /** Whether its files have rows. If not, its reader opens the file itself. */
  default boolean isTable() {
    return true;
  }

  /** For a format that is no table: whether this is such a file. */
  default boolean isDocument(Path file) {
    return false;
  }

  /** Whether this row names the columns of such a file. */
  default boolean isHeader(TraceFile file, Header header) {
    return false;
  }

  /** Whether this row can only be data of such a file. */
  default boolean isData(List<String> cells, Separator separator) {
    return false;
  }

  /** A closer look for a table, taken only if no format has recognised a row. */
  default @Nullable Table inferTable(TraceFile file) {
    return null;
  }

  /**
   * Makes a reader for each pass over one file. It is called once for the file, and may first learn
   * what it needs from a {@code scan} of the rows, which it must close.
   */
  Function<TraceRows, TraceReader> readers(Supplier<TraceRows> scan);

  default Preamble preamble(Path file) {
    return Preamble.NONE;
  }

  default JobKind usualKind() {
    return JobKind.BATCH;
  }

  default OriginKind origins() {
    return OriginKind.SITE;
  }

  /** Whether such a file may list a few jobs that were submitted long before its period. */
  default boolean listsEarlyJobs(TraceFile file) {
    return false;
  }

  /** Whether the key {@code columns} applies. */
  default boolean takesColumns() {
    return false;
  }

  /** Whether a row counts jobs, whose arrivals are then drawn and whose durations are not given. */
  default boolean holdsCounts() {
    return false;
  }
}
