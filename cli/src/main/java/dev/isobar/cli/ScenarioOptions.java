package dev.isobar.cli;

import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The scenario of a command, and the options that change it. */
public final class ScenarioOptions {
  @Parameters(
      index = "0",
      paramLabel = "SCENARIO",
      description = "A scenario file, in YAML or JSON.")
  private Path path = Path.of("");

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Change one value of the scenario, such as sites.eu.servers=10.")
  private List<String> settings = new ArrayList<>();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed of all chance. Default: the scenario's, or 1.")
  private @Nullable Long seed;

  @Mixin private PluginOptions plugins = new PluginOptions();

  public Path path() {
    return path;
  }

  public PluginOptions plugins() {
    return plugins;
  }

  public ScenarioFile file() {
    return file(UnaryOperator.identity());
  }

  /**
   * The file with the command's own changes, and then those of {@code --set} and {@code --seed}.
   */
  public ScenarioFile file(UnaryOperator<ScenarioFile> first) {
    ScenarioFile file = first.apply(ScenarioFile.read(path));
    for (String setting : settings) {
      int equals = setting.indexOf('=');
      if (equals <= 0) {
        throw new BadInput(
            "--set takes PATH=VALUE, such as sites.eu.servers=10, not '" + setting + "'");
      }
      file = file.with(setting.substring(0, equals), setting.substring(equals + 1));
    }
    return seed == null ? file : file.with("seed", seed.toString());
  }
}
