package dev.isobar.cli.simulate;

import dev.isobar.cli.PluginOptions;
import dev.isobar.cli.PolicyOptions;
import dev.isobar.cli.ScenarioOptions;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.record.OutputFiles;
import dev.isobar.simulator.run.RunNotes;
import dev.isobar.simulator.run.RunResult;
import dev.isobar.text.Json;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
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
      ForkJoinPool.commonPool().execute(() -> Json.prepare(RunResult.class));
    }
    ScenarioFile file = scenario.file(policies::applyTo);
    OutputFiles.requireNotAnInput("--jobs", jobsFile, file);
    return file;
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
    print(spec, new RunResult(result, null, RunNotes.of(result, notes), null, null));
  }

  void print(CommandSpec spec, RunResult run) {
    if (run.story() != null) {
      run.story().print(aside(spec));
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      Json.print(out, run);
    } else {
      new ResultTable(run.result(), run.floor(), run.notes().recordedWaitSeconds(), out).print();
      printAssumptions(run.notes().assumptions(), out);
    }
    PrintWriter err = spec.commandLine().getErr();
    run.notes().cautions().forEach(caution -> err.println("warning: " + Table.printable(caution)));
    err.flush();
  }

  private static void printAssumptions(List<String> assumptions, PrintWriter out) {
    if (!assumptions.isEmpty()) {
      out.println();
    }
    assumptions.forEach(assumption -> out.println("Note: " + Table.printable(assumption)));
    out.flush();
  }
}
