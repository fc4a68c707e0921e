package dev.isobar.cli.simulate;

import dev.isobar.cli.PluginOptions;
import dev.isobar.cli.PolicyOptions;
import dev.isobar.cli.ScenarioOptions;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.text.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options of one run, simulated or live, and the printing of its result. */
public final class RunOptions {
  @Mixin private ScenarioOptions scenario = new ScenarioOptions();

  @Mixin private PolicyOptions policies = new PolicyOptions();

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Option(names = "--jobs", paramLabel = "FILE.csv", description = "Write a row for each job.")
  private @Nullable Path jobsFile;

  @Option(
      names = "--explain",
      paramLabel = "JOB",
      description = "Tell the story of the job with this id.")
  private @Nullable String explained;

  public ScenarioFile file() {
    if (json) {
      // Jackson takes as long to start as a small run does, so it starts on another core meanwhile.
      ForkJoinPool.commonPool().execute(() -> Json.prepare(NotedResult.class));
    }
    ScenarioFile file = scenario.file(policies::applyTo);
    requireNotAnInput("--jobs", jobsFile, file);
    return file;
  }

  static void requireNotAnInput(String option, @Nullable Path output, ScenarioFile file) {
    if (output == null || !Files.exists(output)) {
      return;
    }
    try {
      for (Path input : file.inputs()) {
        if (Files.exists(input) && Files.isSameFile(input, output)) {
          throw new BadInput(option + " would overwrite " + output + ", which the scenario reads");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public PluginOptions plugins() {
    return scenario.plugins();
  }

  public @Nullable Path jobsFile() {
    return jobsFile;
  }

  public @Nullable String explained() {
    return explained;
  }

  /** Where text other than the result goes, so that JSON stays alone on standard output. */
  public PrintWriter aside(CommandSpec spec) {
    return json ? spec.commandLine().getErr() : spec.commandLine().getOut();
  }

  public void print(CommandSpec spec, Result result, WorkloadNotes notes) {
    RunNotes runNotes = RunNotes.of(result, notes);
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      Json.print(out, new NotedResult(result, runNotes));
    } else {
      new ResultTable(result, out).print();
      runNotes.printAssumptions(out);
    }
    runNotes.printWarnings(spec.commandLine().getErr());
  }
}
