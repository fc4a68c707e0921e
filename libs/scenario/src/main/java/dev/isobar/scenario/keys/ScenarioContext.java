package dev.isobar.scenario.keys;

import dev.isobar.scenario.table.HourlyFile;
import dev.isobar.scenario.table.Notation;
import dev.isobar.scenario.yaml.Key;
import dev.isobar.scenario.yaml.Section;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the parts of a scenario share for finding files: its folder and its {@code clock}. */
final class ScenarioContext {
  final Section clock;
  private final Path folder;
  private final Set<Path> files = new LinkedHashSet<>();
  private final Map<HourlyColumn, HourlyFile> hourlyFiles = new HashMap<>();

  private record HourlyColumn(
      Path file, @Nullable String name, List<String> hints, Notation notation) {}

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

  /** A column of an hourly file, which is read once however many sites name it. */
  HourlyFile hourly(Path file, @Nullable String name, List<String> hints, Notation notation) {
    return hourlyFiles.computeIfAbsent(
        new HourlyColumn(file, name, hints, notation),
        unread -> new HourlyFile(file, name, hints, notation));
  }

  List<Path> files() {
    return List.copyOf(files);
  }
}
