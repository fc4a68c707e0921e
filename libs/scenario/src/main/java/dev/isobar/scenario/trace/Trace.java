package dev.isobar.scenario.trace;

import dev.isobar.core.model.Seeds;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.workload.JobTemplate;
import dev.isobar.scenario.workload.Notebook;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.function.Function;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** A trace file. It is first opened when something is asked of it, and remembers what it learns. */
public final class Trace {
  /** One pass over the file. */
  record Reading(TraceRows rows, TraceReader reader) implements AutoCloseable {
    @Nullable Entry next() {
      return reader.next();
    }

    @Override
    public void close() {
      rows.close();
    }
  }

  /** What the first job shows. */
  private record Opening(long beginning, boolean dated) {}

  private final TraceFile file;
  private final Function<Format, JobTemplate> defaults;
  private @Nullable Layout layout;
  private @Nullable SwfHeader swfHeader;
  private @Nullable Opening opening;
  private @Nullable Long legLateness;
  private @Nullable TraceOrder survey;

  /** The defaults for job fields depend on the format, since call records hold calls. */
  public Trace(TraceFile file, Function<Format, JobTemplate> defaults) {
    this.file = file;
    this.defaults = defaults;
  }

  public Path path() {
    return file.path();
  }

  ZoneId zone() {
    return file.notation().zoneOrUtc();
  }

  Format format() {
    return layout().format();
  }

  boolean varies() {
    return format() == Format.COUNTS || defaults.apply(format()).varies();
  }

  Reading open(UniformRandomProvider random, Notebook notebook) {
    Format format = format();
    TraceRows rows = rows(random, notebook);
    try {
      return new Reading(
          rows,
          switch (format) {
            case CSV -> new CsvJobs(rows);
            case SWF -> new SwfJobs(rows);
            case SACCT -> new SacctJobs(rows);
            case ASTERISK, FREESWITCH -> new CallRecords(rows, legLateness());
            case COUNTS -> new CallCounts(rows);
          });
    } catch (RuntimeException e) {
      rows.close();
      throw e;
    }
  }

  /** A pass for learning about the file, which no seed and no run's notes take part in. */
  Reading peruse() {
    return open(unseeded(), new Notebook());
  }

  /** Whether its times are dates or Unix times. */
  boolean dated() {
    return opening().dated();
  }

  /** Its first moment if it is in order, which is known without reading on. */
  long presumedBeginning() {
    return opening().beginning();
  }

  /** What to add to its times to make them Unix times, or {@link Time#UNSET} if it does not say. */
  long epoch() {
    return dated() ? 0 : swfHeader().epoch();
  }

  /** The name for a site that is made for this origin. */
  String siteName(String origin) {
    return format() == Format.SWF
        ? swfHeader().partitions().getOrDefault(origin, "partition-" + origin)
        : origin.replace('/', '-');
  }

  synchronized boolean surveyed() {
    return survey != null;
  }

  synchronized TraceOrder survey() {
    if (survey == null) {
      survey = TraceOrder.of(this);
    }
    return survey;
  }

  private TraceRows rows(UniformRandomProvider random, Notebook notebook) {
    return new TraceRows(file, layout().table(), defaults.apply(format()), random, notebook);
  }

  private static UniformRandomProvider unseeded() {
    return Seeds.stream(0, "survey", 0);
  }

  private synchronized Opening opening() {
    if (opening == null) {
      try (Reading reading = peruse()) {
        Entry first = reading.next();
        opening =
            new Opening(
                reading.reader().beginning(first == null ? Time.NEVER : first.time()),
                reading.rows().moments.dated());
      }
    }
    return opening;
  }

  private synchronized long legLateness() {
    if (legLateness == null) {
      try (TraceRows rows = rows(unseeded(), new Notebook())) {
        legLateness = CallLegs.lateness(rows);
      }
    }
    return legLateness;
  }

  private synchronized Layout layout() {
    if (layout == null) {
      layout = Layout.of(file);
    }
    return layout;
  }

  private synchronized SwfHeader swfHeader() {
    if (swfHeader == null) {
      swfHeader = format() == Format.SWF ? SwfHeader.read(path()) : SwfHeader.NONE;
    }
    return swfHeader;
  }
}
