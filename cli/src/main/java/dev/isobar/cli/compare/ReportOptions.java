package dev.isobar.cli.compare;

import dev.isobar.cli.compare.findings.Findings;
import dev.isobar.cli.compare.findings.Metric;
import dev.isobar.cli.compare.findings.Round;
import dev.isobar.cli.compare.findings.Study;
import dev.isobar.cli.report.JsonReport;
import dev.isobar.cli.report.ReportFolder;
import dev.isobar.cli.report.TextReport;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Labels;
import dev.isobar.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

  /** Finds mistakes now, rather than after hours of runs. */
  void check(Study study) throws IOException {
    rankBy();
    List<String> labels = study.contenders().stream().map(Study.Contender::label).toList();
    if (baseline != null && !labels.contains(baseline)) {
      throw new BadInput(
          "--baseline must be one of " + String.join(", ", labels) + ", not '" + baseline + "'");
    }
    makeFolder(out);
    new ReportFolder(out).requireRoom();
  }

  void publish(Study study, List<Round> rounds, CommandLine command) throws IOException {
    Findings findings = Findings.of(study, rounds, rankBy(), baseline);
    ReportFolder folder = new ReportFolder(out);
    folder.write(findings);
    if (json) {
      Json.print(command.getOut(), JsonReport.of(findings));
    } else {
      TextReport.print(findings, command.getOut());
    }
    command.getErr().println("The report is " + folder.page() + ", with CSV files beside it.");
  }

  static void makeFolder(Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new BadInput("cannot make the folder " + folder + "; choose another with --out", e);
    }
  }

  private @Nullable Metric rankBy() {
    return rank == null ? null : Labels.parse(Metric.class, "--rank", rank);
  }
}
