package dev.isobar.cli.compare;

import dev.isobar.core.model.Labels;
import dev.isobar.report.JsonReport;
import dev.isobar.report.ReportFolder;
import dev.isobar.study.findings.Findings;
import dev.isobar.study.findings.Metric;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** How a study's findings are ranked and where they go. None of it changes a run. */
final class ReportOptions {
  @Option(
      names = "--rank",
      paramLabel = "FIGURE",
      description =
          "What to rank by, such as flow, wait, blocked, energy, carbon, cost or mos. Default:"
              + " flow, or for calls blocked or setup.")
  private @Nullable String rank;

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

  @Nullable String baseline() {
    return baseline;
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

  @Nullable Metric rankBy() {
    return rank == null ? null : Labels.parse(Metric.class, "--rank", rank);
  }
}
