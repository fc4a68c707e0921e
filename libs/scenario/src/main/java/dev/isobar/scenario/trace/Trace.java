package dev.isobar.scenario.trace;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.workload.JobTemplate;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** A trace file. It is first opened when something is asked of it, and remembers what it learns. */
public final class Trace {
  /** What the first job shows. */
  private record FirstJob(long beginning, boolean timed, boolean dated, ZoneId zone) {}

  private final TraceFile file;
  private final @Nullable TraceFormat statedFormat;
  private final Function<TraceFormat, JobTemplate> defaults;
  private final AtomicReference<@Nullable FileNotation> notation = new AtomicReference<>();
  private @Nullable Layout layout;
  private TraceFormat.@Nullable Preamble preamble;
  private @Nullable FirstJob firstJob;
  private @Nullable Function<TraceRows, TraceReader> readers;
  private @Nullable TraceOrder order;

  /**
   * @param statedFormat null to recognise it
   * @param defaults for job fields; they depend on the format, since call records hold calls
   */
  public Trace(
      TraceFile file,
      @Nullable TraceFormat statedFormat,
      Function<TraceFormat, JobTemplate> defaults) {
    this.file = file;
    this.statedFormat = statedFormat;
    this.defaults = defaults;
  }

  public Path path() {
    return file.path();
  }

  /** Whether it is a trace by its header, or by rows that no series has. */
  public boolean isRecognised() {
    try {
      return !format().holdsCounts() || layout().table().sample().isEmpty();
    } catch (BadInput unknown) {
      return false;
    }
  }

  /** The zone of its midnights, and of the dates in messages. */
  ZoneId zone() {
    ZoneId stated = file.notation().zone() != null ? file.notation().zone() : headerZone();
    return stated != null ? stated : firstJob().zone();
  }

  @Nullable ZoneId headerZone() {
    return preamble().zone();
  }

  boolean listsEarlyJobs() {
    return format().listsEarlyJobs(file) && dated();
  }

  TraceFormat format() {
    return layout().format();
  }

  boolean varies() {
    return format().holdsCounts() || defaults.apply(format()).varies();
  }

  TracePass open(UniformRandomProvider random, WorkloadNotes.Builder notes) {

    TraceRows rows = rows(random, notes);
    try {
      return new TracePass(rows, readers().apply(rows));
    } catch (RuntimeException e) {
      rows.close();
      throw e;
    }
  }

  /** A pass for learning about the file, which uses no run's seed or notes. */
  TracePass scan() {
    return open(unseeded(), new WorkloadNotes.Builder());
  }

  /** Whether it says when its jobs arrive. If not, they all arrive at once. */
  boolean timed() {
    return firstJob().timed();
  }

  /** Whether its times are dates or Unix times. */
  boolean dated() {
    return firstJob().dated();
  }

  /** Its first moment if it is in order, which is known without reading on. */
  long presumedBeginning() {
    return firstJob().beginning();
  }

  /** What to add to its times to make them Unix times, or {@link Time#UNSET} if it does not say. */
  long epoch() {
    return dated() ? 0 : preamble().epoch();
  }

  /** The name for a site that is made for this origin. */
  String siteName(String origin) {
    return format().origins() == TraceFormat.OriginKind.PARTITION_NUMBER
        ? preamble().partitions().getOrDefault(origin, "partition-" + origin)
        : origin.replace('/', '-');
  }

  synchronized boolean knowsOrder() {
    return order != null;
  }

  synchronized TraceOrder order() {
    if (order == null) {
      order = TraceOrder.of(this::scan, listsEarlyJobs());
    }
    return order;
  }

  private TraceRows rows(UniformRandomProvider random, WorkloadNotes.Builder notes) {

    return new TraceRows(file, layout().table(), notation, defaults.apply(format()), random, notes);
  }

  private static UniformRandomProvider unseeded() {
    return Seeds.stream(0, "survey", 0);
  }

  private synchronized FirstJob firstJob() {
    if (firstJob == null) {
      try (TracePass pass = scan()) {
        Entry first = pass.next();
        FileNotation found = pass.notation();
        firstJob =
            new FirstJob(
                pass.reader().beginning(first == null ? Time.NEVER : first.time()),
                found != null,
                found != null && found.dated(),
                found == null ? ZoneOffset.UTC : found.zoneOrUtc());
      }
    }
    return firstJob;
  }

  private synchronized Function<TraceRows, TraceReader> readers() {
    if (readers == null) {
      readers = format().readers(() -> rows(unseeded(), new WorkloadNotes.Builder()));
    }
    return readers;
  }

  private synchronized Layout layout() {
    if (layout == null) {
      layout = Layout.of(file, statedFormat);
    }
    return layout;
  }

  private synchronized TraceFormat.Preamble preamble() {
    if (preamble == null) {
      preamble = format().preamble(path());
    }
    return preamble;
  }
}
