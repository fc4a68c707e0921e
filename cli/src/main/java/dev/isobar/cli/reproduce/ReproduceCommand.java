package dev.isobar.cli.reproduce;

import dev.isobar.cli.ProgressBar;
import dev.isobar.cli.Subcommand;
import dev.isobar.core.model.InvalidField;
import dev.isobar.report.LatticePicture;
import dev.isobar.study.papers.PaperReport;
import dev.isobar.study.papers.Papers;
import dev.isobar.study.papers.PlacementProblem;
import dev.isobar.study.papers.PlacementProblemFile;
import dev.isobar.text.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the papers' experiments. */
@Command(
    name = "reproduce",
    description = "Run a paper's experiments, and print our figures beside the published ones.")
public final class ReproduceCommand implements Subcommand {
  private static final int DEFAULT_SEEDS = 5;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(
      arity = "0..1",
      paramLabel = "PAPER",
      description = "pa-adroc, adlba, spd, cam-sage, csp-migration or survey. Default: all.")
  private @Nullable String name;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "Run with seeds 1 to N. Default: 5, or 1 with --instance.")
  private @Nullable Integer seeds;

  @Option(names = "--json", description = "Print JSON instead of tables.")
  private boolean json;

  @Option(
      names = "--instance",
      paramLabel = "FILE",
      description = "With csp-migration: solve this placement problem instead.")
  private @Nullable Path instance;

  @Option(
      names = "--picture",
      paramLabel = "FILE.svg",
      description = "With spd: also draw the lattice over time.")
  private @Nullable Path picture;

  @Override
  public Integer call() throws IOException {
    if (name != null) {
      Papers.checkName(name);
    }
    InvalidField.require(
        instance == null || Papers.CSP_MIGRATION.equalsIgnoreCase(name),
        "--instance",
        "needs the paper " + Papers.CSP_MIGRATION);
    InvalidField.require(
        picture == null || Papers.SPD.equalsIgnoreCase(name),
        "--picture",
        "needs the paper " + Papers.SPD);
    int count = seeds != null ? seeds : instance != null ? 1 : DEFAULT_SEEDS;
    Papers.checkSeeds(count);
    PrintWriter out = spec.commandLine().getOut();
    if (instance != null) {
      PlacementProblem.Solution solution = PlacementProblemFile.read(instance).solve(count);
      if (json) {
        Json.print(out, solution);
      } else {
        SolutionText.print(out, solution);
      }
      return 0;
    }
    if (picture != null) {
      draw(picture);
    }
    List<PaperReport> reports = new ArrayList<>();
    for (String paper : name == null ? Papers.names() : List.of(name)) {
      PaperReport report;
      try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr())) {
        report = Papers.reproduce(paper, count, bar);
      }
      reports.add(report);
      if (!json) {
        PaperReportText.print(out, report);
      }
    }
    if (json) {
      Json.print(out, name == null ? Map.of("papers", reports) : reports.get(0));
    }
    return 0;
  }

  private static void draw(Path file) throws IOException {
    InvalidField.require(
        file.toString().toLowerCase(Locale.ROOT).endsWith(".svg"),
        "--picture",
        "must name an .svg file");
    Path folder = file.toAbsolutePath().getParent();
    InvalidField.require(
        folder != null && Files.isDirectory(folder),
        "--picture",
        "is in a folder that does not exist: " + folder);
    Files.writeString(file, LatticePicture.draw());
  }
}
