package dev.isobar.cli.up;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.cli.PluginOptions;
import dev.isobar.cli.Subcommand;
import dev.isobar.client.ModelClock;
import dev.isobar.core.model.InvalidField;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.ServiceProperties;
import dev.isobar.kit.settings.Settings;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code isobar up}. Spring is named only in {@link Up}, so that other commands never load it. */
@Command(name = "up", description = "Runs a live federation in this process, until Ctrl-C.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class UpCommand implements Subcommand {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "SCENARIO",
      description = "Default: the demo, with its workload playing.")
  private @Nullable Path scenario;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The broker's port; 0 is any. Default: 8080.")
  private @Nullable Integer port;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The ledger's folder. Default: ./isobar-data/NAME, by the scenario's name.")
  private @Nullable Path data;

  @Option(
      names = "--speed",
      paramLabel = "X",
      description = "Seconds of model time in one second. Default: 1.")
  private @Nullable Double speed;

  @Option(
      names = "--replay",
      negatable = true,
      description = "Plays the scenario's workload. Default: only the demo's.")
  private @Nullable Boolean replay;

  @Option(
      names = "--tasks",
      paramLabel = "JAR",
      split = ",",
      description = "Jars with tasks of your own, for jobs to run.")
  private @Nullable List<String> tasks;

  @Mixin private PluginOptions plugins;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Settings settings = Settings.ofEnvironment();
    if (port != null) {
      InvalidField.requireBetween("--port", port, 0, ServiceProperties.MAX_PORT);
      settings = settings.with("ISOBAR_PORT", port.toString());
    }
    if (speed != null) {
      InvalidField.requireBetween("--speed", speed, ModelClock.MIN_SPEED, ModelClock.MAX_SPEED);
      settings = settings.with("ISOBAR_SPEED", speed.toString());
    }
    if (data != null) {
      settings = settings.with("ISOBAR_DATA", data.toString()).with("ISOBAR_DATABASE_URL", "");
    }
    if (tasks != null) {
      settings = settings.with("ISOBAR_TASKS", String.join(",", tasks));
    }
    FederationConfig config =
        FederationConfig.of(
            scenario == null ? ScenarioFile.demo() : ScenarioFile.read(scenario),
            plugins.catalog());
    return new Up(config, settings, spec.commandLine().getOut(), spec.commandLine().getErr())
        .run(requireNonNullElse(replay, scenario == null));
  }
}
