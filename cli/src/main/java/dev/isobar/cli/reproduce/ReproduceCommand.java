package dev.isobar.cli.reproduce;

import dev.isobar.cli.ProgressBar;
import dev.isobar.cli.Subcommand;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.text.Json;
import dev.isobar.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code isobar reproduce}. */
@Command(
    name = "reproduce",
    description = "Run a paper's experiments, and print our figures beside the published ones.")
public final class ReproduceCommand implements Subcommand {
  private static final int DEFAULT_SEEDS = 5;
  private static final int MAX_SEEDS = 10_000;

  private final List<Paper> papers =
      List.of(
          new PaAdrocPaper(), new AdlbaPaper(), new SpdPaper(), new CamSagePaper(), new CspPaper());

  @Spec private CommandSpec spec = CommandSpec.create();

  @picocli.CommandLine.Parameters(
      arity = "0..1",
      paramLabel = "PAPER",
      description = "pa-adroc, adlba, spd, cam-sage or csp-migration. Default: all five.")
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
    List<Paper> chosen = chosen();
    InvalidField.require(
        instance == null || CspPaper.NAME.equalsIgnoreCase(name),
        "--instance",
        "needs the paper " + CspPaper.NAME);
    InvalidField.require(
        picture == null || SpdPaper.NAME.equalsIgnoreCase(name),
        "--picture",
        "needs the paper " + SpdPaper.NAME);
    int count = seeds != null ? seeds : instance != null ? 1 : DEFAULT_SEEDS;
    InvalidField.requireBetween("--seeds", count, 1, MAX_SEEDS);
    PrintWriter out = spec.commandLine().getOut();
    if (instance != null) {
      Instance.Answer answer = InstanceFile.read(instance).solve(count);
      if (json) {
        Json.print(out, answer);
      } else {
        answer.print(out);
      }
      return 0;
    }
    if (picture != null) {
      draw(picture);
    }
    List<Report> reports = new ArrayList<>();
    for (Paper paper : chosen) {
      Report report;
      try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr())) {
        report =
            paper.reproduce(
                new Lab(count, runs -> bar.show(-1, paper.name() + ": " + runs + " runs")));
      }
      reports.add(report);
      if (!json) {
        ReportText.print(out, report);
      }
    }
    if (json) {
      Json.print(out, name == null ? Map.of("papers", reports) : reports.get(0));
    }
    return 0;
  }

  private List<Paper> chosen() {
    List<Paper> chosen =
        papers.stream()
            .filter(paper -> name == null || paper.name().equalsIgnoreCase(name))
            .toList();
    if (chosen.isEmpty()) {
      throw new BadInput(
          "there is no paper '"
              + Table.printable(String.valueOf(name))
              + "'. The choices are "
              + papers.stream().map(Paper::name).collect(Collectors.joining(", ")));
    }
    return chosen;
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
