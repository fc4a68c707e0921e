package dev.isobar.cli.compare;

import dev.isobar.core.model.Labels;
import dev.isobar.report.JsonReport;
import dev.isobar.report.ReportFolder;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Goal;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.Question;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** How a study's findings are ranked and where they go. None of it changes a run. */
final class ReportOptions {
  @Option(
      names = "--rank",
      paramLabel = "FIGURE",
      description =
          "What to rank by, such as flow, batch-wait, lost, energy, carbon, cost or servers."
              + " Default: flow; for calls lost or setup; servers if those are swept for a goal.")
  private @Nullable String rank;

  @Option(
      names = "--goal",
      paramLabel = "FIGURE<=LIMIT",
      split = ",",
      description =
          "What the best must meet, such as 'batch-wait<=30s,lost<=0.5%%'. Unless a goal limits"
              + " service, it must also serve 99%% of the jobs and of the work.")
  private List<String> goals = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "LABEL",
      description = "The policy to take differences from. Default: the best.")
  private @Nullable String baseline;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for the report and its CSV files. Default: ${DEFAULT-VALUE}.")
  private Path out = Path.of("isobar-report");

  @Option(names = "--json", description = "Print the findings as JSON.")
  private boolean json;

  Path out() {
    return out;
  }

  boolean json() {
    return json;
  }

  ReportFolder folder() {
    return new ReportFolder(out);
  }

  void publish(Findings findings, CommandLine command) throws IOException {
    Path page = folder().write(findings);
    if (json) {
      Json.print(command.getOut(), JsonReport.of(findings));
    } else {
      FindingsText.print(findings, command.getOut());
    }
    command.getErr().println("The report is " + page + ", with CSV files beside it.");
  }

  Question question() {
    return new Question(
        rank == null ? null : Labels.parse(Metric.class, "--rank", rank),
        goals.stream().map(Goal::parse).toList(),
        baseline);
  }
}
