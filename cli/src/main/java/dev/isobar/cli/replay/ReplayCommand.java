package dev.isobar.cli.replay;

import dev.isobar.cli.Subcommand;
import dev.isobar.cli.simulate.RunOptions;
import dev.isobar.client.HttpCaller;
import dev.isobar.client.ModelClock;
import dev.isobar.core.model.InvalidField;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.live.replay.OwnFederation;
import dev.isobar.live.replay.Replay;
import dev.isobar.live.replay.ReplayTarget;
import dev.isobar.live.replay.RunningBroker;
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

  @Option(
      names = "--resume",
      description = "With --broker: go on after the last job that an earlier --resume sent.")
  private boolean resume;

  @Mixin private RunOptions options = new RunOptions();

  @Override
  public Integer call() throws IOException {
    if (speed != null) {
      InvalidField.requireBetween("--speed", speed, ModelClock.MIN_SPEED, ModelClock.MAX_SPEED);
    }
    InvalidField.require(
        !resume || broker != null,
        "--resume",
        "needs --broker: a federation of its own starts empty");
    ScenarioFile file = options.file();
    FederationConfig config = FederationConfig.of(file, options.plugins().catalog());
    PrintWriter err = spec.commandLine().getErr();
    try (CtrlC ctrlC = new CtrlC();
        ReplayOutput output = new ReplayOutput(config.scenario(), options, err)) {
      ctrlC.interruptsThisThread();
      try (ReplayTarget target = target(config, output)) {
        Replay replay =
            resume
                ? Replay.resumed(config.scenario(), output.size(), target, output)
                : new Replay(config.scenario(), output.size(), target, output);
        Replay.Report report = replay.run();
        output.finish(options.aside(spec));
        options.print(spec, report.result(), report.notes());
        return report.whole() ? ExitCode.OK : ExitCode.SOFTWARE;
      } catch (InterruptedException e) {
        err.println("Stopped.");
        return ExitCode.SOFTWARE;
      }
    }
  }

  private ReplayTarget target(FederationConfig config, ReplayOutput output)
      throws IOException, InterruptedException {
    if (broker == null) {
      output.say("Starting the services...");
      return OwnFederation.start(config, speed == null ? 1 : speed);
    }
    return RunningBroker.connect(
        HttpCaller.baseUrl("--broker", broker),
        Settings.ofEnvironment().bind(BrokerProperties.class).apiToken().orElse(null),
        config,
        new RunningBroker.Overrides(
            speed, asksFor("--policy", "policy"), asksFor("--power-policy", "powerPolicy")),
        output);
  }

  /** Whether the command line itself names this key of the scenario, or one below it. */
  private boolean asksFor(String option, String key) {
    ParseResult parsed = spec.commandLine().getParseResult();
    return parsed.hasMatchedOption(option)
        || parsed.matchedOptionValue("--set", List.<String>of()).stream()
            .anyMatch(setting -> setting.startsWith(key + "=") || setting.startsWith(key + "."));
  }
}
