package dev.isobar.simulator.run;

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
import dev.isobar.simulator.record.OutputFiles;
import dev.isobar.simulator.record.Recorder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Runs a scenario once, as {@code isobar simulate} does. */
public final class Simulator {
  private final ScenarioFile file;
  private final PolicyCatalog catalog;
  private @Nullable Path jobsFile;
  private @Nullable Path decisionsFile;
  private @Nullable String explained;

  public Simulator(ScenarioFile file, PolicyCatalog catalog) {
    this.file = file;
    this.catalog = catalog;
  }

  /** Writes a CSV row for each job. Null, the default, writes none. */
  public Simulator jobsFile(@Nullable Path csv) {
    jobsFile = csv;
    return this;
  }

  /** Writes CSV rows for each decision. Null, the default, writes none. */
  public Simulator decisionsFile(@Nullable Path csv) {
    decisionsFile = csv;
    return this;
  }

  /** Records each step of the job with this id, as {@link RunResult#story}. */
  public Simulator explain(@Nullable String jobId) {
    explained = jobId;
    return this;
  }

  public RunResult run() {
    return run(ProgressListener.NONE);
  }

  /**
   * Simulates on this thread, and reads jobs ahead on another.
   *
   * @throws BadInput for a mistake in the scenario, a trace or an option
   * @throws java.util.concurrent.CancellationException if this thread is interrupted
   */
  public RunResult run(ProgressListener listener) {
    OutputFiles.requireNotAnInput("--jobs", jobsFile, file);
    OutputFiles.requireNotAnInput("--decisions", decisionsFile, file);
    OutputFiles.requireDistinct(jobsFile, decisionsFile);
    Scenario scenario = file.scenario(catalog);
    return scenario
        .workload()
        .play(jobs -> simulate(scenario, seed -> new ReadAhead(jobs.open(seed), listener)));
  }

  private RunResult simulate(Scenario scenario, Workload readAhead) {
    Federation federation = scenario.federation();
    JobStory story = explained == null ? null : new JobStory(federation, explained);
    try (JobsFile jobs = jobsFile == null ? null : new JobsFile(jobsFile, federation);
        DecisionsFile decisions =
            decisionsFile == null ? null : new DecisionsFile(decisionsFile, federation)) {
      Recorder recorder = new Recorder(jobs, decisions, story);
      Result result = new Simulation(scenario.withWorkload(readAhead), catalog, recorder).run();
      return new RunResult(result, RunNotes.of(result, scenario.workload().notes()), story);
    }
  }
}
