package dev.isobar.cli.simulate;

import dev.isobar.cli.ProgressBar;
import dev.isobar.cli.Subcommand;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Federation;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.record.DecisionsFile;
import dev.isobar.simulator.record.JobStory;
import dev.isobar.simulator.record.JobsFile;
import dev.isobar.simulator.record.Recorder;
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
      names = "--decisions",
      paramLabel = "FILE.csv",
      description = "Write every decision, with what the balancer believed and what was true.")
  private @Nullable Path decisionsFile;

  private record Finished(Result result, @Nullable JobStory story) {}

  @Override
  public Integer call() {
    PolicyCatalog catalog = options.plugins().catalog();
    ScenarioFile file = options.file();
    RunOptions.requireNotAnInput("--decisions", decisionsFile, file);
    requireTwoFiles(options.jobsFile(), decisionsFile);
    Scenario scenario = file.scenario(catalog);
    Finished finished;
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr())) {
      finished =
          scenario
              .workload()
              .play(jobs -> simulate(scenario.withWorkload(readAhead(jobs, bar)), catalog));
    }
    if (finished.story() != null) {
      finished.story().print(options.aside(spec));
    }
    options.print(spec, finished.result(), scenario.workload().notes());
    return 0;
  }

  private Finished simulate(Scenario scenario, PolicyCatalog catalog) {
    Federation federation = scenario.federation();
    Path jobsFile = options.jobsFile();
    String explained = options.explained();
    JobStory story = explained == null ? null : new JobStory(federation, explained);
    try (JobsFile jobs = jobsFile == null ? null : new JobsFile(jobsFile, federation);
        DecisionsFile decisions =
            decisionsFile == null ? null : new DecisionsFile(decisionsFile, federation)) {
      return new Finished(
          new Simulation(scenario, catalog, new Recorder(jobs, decisions, story)).run(), story);
    }
  }

  private static void requireTwoFiles(@Nullable Path jobs, @Nullable Path decisions) {
    if (jobs != null
        && decisions != null
        && jobs.toAbsolutePath().normalize().equals(decisions.toAbsolutePath().normalize())) {
      throw new BadInput(
          "--jobs and --decisions both name " + jobs + ": give each a file of its own");
    }
  }

  private static Workload readAhead(Workload workload, ProgressBar bar) {
    return seed -> new ReadAhead(workload.open(seed), bar);
  }
}
