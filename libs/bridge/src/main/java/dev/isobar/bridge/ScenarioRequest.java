package dev.isobar.bridge;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The scenario of a request, with the changes to it and the plugins that it needs.
 *
 * @param path its file, or the folder that the paths in {@code text} are relative to
 * @param text the scenario itself, if it has no file
 * @param settings applied in order, as by {@code --set}
 */
record ScenarioRequest(
    String path, @Nullable String text, List<Setting> settings, List<String> plugins) {
  /** Finding them reads every jar, which takes as long as a small run. */
  private static final PolicyCatalog INSTALLED = PolicyCatalog.installed();

  record Setting(String path, String value) {}

  ScenarioFile file() {
    ScenarioFile file =
        text == null ? ScenarioFile.read(Path.of(path)) : ScenarioFile.parse(text, Path.of(path));
    for (Setting setting : settings) {
      file = file.with(setting.path(), setting.value());
    }
    return file;
  }

  PolicyCatalog catalog() {
    return plugins.isEmpty()
        ? INSTALLED
        : PolicyCatalog.withPlugins(plugins.stream().map(Path::of).toList());
  }
}
