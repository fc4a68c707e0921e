package dev.isobar.cli.simulate;

import dev.isobar.cli.ProgressBar;
import dev.isobar.cli.Subcommand;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.simulator.run.RunResult;
import dev.isobar.simulator.run.Simulator;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** One run in virtual time. */
@Command(
    name = "simulate",
    description = "Run a scenario once, in virtual time.",
    sortOptions = false)
public final class SimulateCommand implements Subcommand {

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private RunOptions options = new RunOptions();

  @Option(
      names = "--floor",
      description = "Also give the least energy and carbon that the same work could have used.")
  private boolean floor;

  @Option(
      names = "--decisions",
      paramLabel = "FILE.csv",
      description = "Write every decision, with what the balancer believed and what was true.")
  private @Nullable Path decisionsFile;

  @Option(
      names = "--timeline",
      paramLabel = "FILE.csv",
      description =
          "Write each site's watts, carbon, awake servers, running and waiting jobs over time.")
  private @Nullable Path timelineFile;

  @Option(
      names = "--every",
      paramLabel = "TIME",
      description = "The timeline's interval. Default 1m.")
  private @Nullable String every;

  @Override
  public Integer call() {
    InvalidField.require(every == null || timelineFile != null, "--every", "needs --timeline");
    PolicyCatalog catalog = options.plugins().catalog();
    Simulator simulator =
        new Simulator(options.file(), catalog)
            .floor(floor)
            .jobsFile(options.jobsFile())
            .decisionsFile(decisionsFile)
            .timelineFile(timelineFile)
            .timelineEvery(every == null ? null : Time.toSeconds(TimeText.parse("--every", every)))
            .explain(options.explained())
            .onFailure(story -> story.print(options.aside(spec)));
    RunResult run;
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr())) {
      run = simulator.run(bar);
    }
    options.print(spec, run);
    return 0;
  }
}
