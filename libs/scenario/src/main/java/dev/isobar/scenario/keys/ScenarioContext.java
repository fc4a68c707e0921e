package dev.isobar.scenario.keys;

import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Span;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.scenario.series.Series;
import dev.isobar.scenario.series.SeriesFile;
import dev.isobar.scenario.series.SeriesReader;
import dev.isobar.scenario.trace.TraceClock;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Section;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the parts of a scenario share about files: its folder, its {@code clock}, and the series
 * that it has read.
 */
final class ScenarioContext {
  final Section clock;
  final TraceClock traces = new TraceClock();
  private final Path folder;
  private final Set<Path> files = new LinkedHashSet<>();
  private final Map<SeriesFile, Series> series = new HashMap<>();
  private final Set<SeriesStart> starts = new LinkedHashSet<>();

  /** A series whose time 0 is {@code date}, for the reason given. */
  private record SeriesStart(SeriesFile file, long date, String reason) {}

  ScenarioContext(Path folder, Section clock) {
    this.folder = folder;
    this.clock = clock;
  }

  /** The file that a key names. A backslash separates folders, as Windows users write it. */
  Path file(Section section, Key<String> key) {
    try {
      Path file = folder.resolve(section.get(key).replace('\\', '/'));
      files.add(file);
      return file;
    } catch (InvalidPathException e) {
      throw section.error(key, "is not a path: " + e.getReason());
    }
  }

  /** A series, which is read once however many sites name it. */
  Series series(SeriesFile file) {
    return series.computeIfAbsent(file, SeriesReader::read);
  }

  /** The series from this date on, which every run then notes. */
  HourlySeries seriesFrom(SeriesFile file, long date, String reason) {
    starts.add(new SeriesStart(file, date, reason));
    return series(file).from(date);
  }

  void addNotes(WorkloadNotes.Builder notes, Span measure) {
    for (SeriesStart start : starts) {
      Series read = series(start.file());
      notes.assume(read.reading());
      notes.assume(read.file() + ": time 0 is " + read.date(start.date()) + ", " + start.reason());
      notes.addSeries(
          new WorkloadNotes.SeriesUse(
              read.file(), read.grid().length(), start.date() - read.grid().start(), measure));
    }
  }

  boolean hasSeries() {
    return !series.isEmpty();
  }

  List<Path> files() {
    return List.copyOf(files);
  }
}
