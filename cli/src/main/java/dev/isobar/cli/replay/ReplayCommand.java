package dev.isobar.cli.replay;

import dev.isobar.cli.Subcommand;
import dev.isobar.cli.simulate.RunOptions;
import dev.isobar.core.model.InvalidField;
import dev.isobar.kit.host.ModelClock;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.kit.wire.HttpCaller;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** {@code isobar replay}. */
@Command(
    name = "replay",
    description = "Run a scenario once, on live services.",
    sortOptions = false)
public final class ReplayCommand implements Subcommand {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--broker",
      paramLabel = "URL",
      description =
          "A running broker, with its token in ISOBAR_TOKEN. Default: a federation of its own.")
  private @Nullable String broker;

  @Option(
      names = "--speed",
      paramLabel = "X",
      description = "Seconds of model time in one second. Default: 1, or the running broker's.")
  private @Nullable Double speed;

  @Mixin private RunOptions options = new RunOptions();

  @Override
  public Integer call() throws IOException {
    if (speed != null) {
      InvalidField.requireBetween("--speed", speed, ModelClock.MIN_SPEED, ModelClock.MAX_SPEED);
    }
    ScenarioFile file = options.file();
    FederationConfig blueprint = FederationConfig.of(file, options.plugins().catalog());
    PrintWriter err = spec.commandLine().getErr();
    try (CtrlC ctrlC = new CtrlC();
        Records records = new Records(blueprint.scenario(), options)) {
      ctrlC.interruptsThisThread();
      try (ReplayTarget stage = stage(blueprint, err)) {
        Replay.Report report = new Replay(blueprint.scenario(), stage, records, err).run();
        records.tellStory(options.aside(spec));
        options.print(spec, report.result(), report.notes());
        return report.whole() ? ExitCode.OK : ExitCode.SOFTWARE;
      } catch (InterruptedException e) {
        err.println("Stopped.");
        return ExitCode.SOFTWARE;
      }
    }
  }

  private ReplayTarget stage(FederationConfig blueprint, PrintWriter err)
      throws IOException, InterruptedException {
    if (broker == null) {
      return OwnFederation.start(blueprint, speed == null ? 1 : speed, err);
    }
    return RunningBroker.visit(
        HttpCaller.baseUrl("--broker", broker),
        Settings.ofEnvironment().token("ISOBAR_TOKEN").orElse(null),
        blueprint,
        new RunningBroker.Wishes(
            speed, asksFor("--policy", "policy"), asksFor("--power-policy", "powerPolicy")),
        err);
  }

  /** Whether the command line itself names this key of the scenario, or one below it. */
  private boolean asksFor(String option, String key) {
    ParseResult parsed = spec.commandLine().getParseResult();
    return parsed.hasMatchedOption(option)
        || parsed.matchedOptionValue("--set", List.<String>of()).stream()
            .anyMatch(setting -> setting.startsWith(key + "=") || setting.startsWith(key + "."));
  }
}
