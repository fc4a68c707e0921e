package dev.isobar.study.papers;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.simulator.run.ProgressListener;
import dev.isobar.simulator.run.RunProgress;
import dev.isobar.text.Table;
import java.util.List;

/** Runs the papers' experiments, as {@code isobar reproduce} does. */
public final class Papers {
  public static final String SPD = "spd";
  public static final String CSP_MIGRATION = "csp-migration";

  private static final int MAX_SEEDS = 10_000;
  private static final List<Paper> ALL =
      List.of(
          new PaAdrocPaper(),
          new AdlbaPaper(),
          new SpdPaper(),
          new CamSagePaper(),
          new CspPaper(),
          new SurveyPaper());

  private Papers() {}

  public static List<String> names() {
    return ALL.stream().map(Paper::name).toList();
  }

  /** Refuses a name that is not a paper's, in any case of letters. */
  public static void checkName(String name) {
    find(name);
  }

  public static void checkSeeds(int seeds) {
    InvalidField.requireBetween("--seeds", seeds, 1, MAX_SEEDS);
  }

  /** Runs one paper's experiments with seeds 1 to {@code seeds}. */
  public static PaperReport reproduce(String name, int seeds, ProgressListener listener) {
    Paper paper = find(name);
    checkSeeds(seeds);
    return paper.reproduce(
        new ExperimentRunner(
            seeds,
            runs ->
                listener.onProgress(new RunProgress.Step(paper.name() + ": " + runs + " runs"))));
  }

  private static Paper find(String name) {
    for (Paper paper : ALL) {
      if (paper.name().equalsIgnoreCase(name)) {
        return paper;
      }
    }
    throw new BadInput(
        "there is no paper '"
            + Table.printable(name)
            + "'. The choices are "
            + String.join(", ", names()));
  }
}
