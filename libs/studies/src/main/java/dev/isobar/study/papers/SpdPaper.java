package dev.isobar.study.papers;

import dev.isobar.core.result.Result;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.study.papers.PaperReport.Claim;
import dev.isobar.study.papers.PaperReport.Experiment;
import dev.isobar.study.papers.PaperReport.Figure;
import dev.isobar.study.papers.PaperReport.Row;
import java.util.ArrayList;
import java.util.List;

/** The game against a static lattice, with controls. The paper plots this, but gives no numbers. */
final class SpdPaper implements Paper {

  static final String FILE = "spd.yaml";
  private static final String CHURN_FILE = "spd-churn.yaml";
  private static final List<Integer> INACTIVE_PERCENT = List.of(10, 30, 50);

  @Override
  public String name() {
    return Papers.SPD;
  }

  /** The same lattice, with the game or with every site's first action kept. */
  static ScenarioFile lattice(String policy, int inactivePercent) {
    return ExperimentRunner.file(FILE)
        .with("policy.name", policy)
        .with("policy.inactive", Double.toString(inactivePercent / 100.0));
  }

  @Override
  public PaperReport reproduce(ExperimentRunner runner) {
    Samples allCooperate = flowtime(runner, lattice("gbna", 0));
    List<Row> rows = new ArrayList<>();
    List<Claim> claims = new ArrayList<>();
    List<Samples> savings = new ArrayList<>();
    List<Claim> printedClaims = new ArrayList<>();
    for (int inactive : INACTIVE_PERCENT) {
      Samples fixed = flowtime(runner, lattice("gbna", inactive));
      ScenarioFile game = lattice("spd", inactive);
      Samples saving = flowtime(runner, game).savingOver(fixed);
      Samples printed = flowtime(runner, game.with("policy.payoffs", "printed")).savingOver(fixed);
      savings.add(saving);
      rows.add(
          Row.of(
              inactive + "% inactive",
              Figure.of("static flowtime", "s", fixed),
              Figure.of("spd", "%", saving),
              Figure.of("printed payoffs", "%", printed),
              Figure.of(
                  "k-D rule alone",
                  "%",
                  flowtime(runner, game.with("policy.cycle", "0")).savingOver(fixed)),
              Figure.of("all cooperate", "%", allCooperate.savingOver(fixed))));
      claims.add(
          Claim.positive(
              "The game beats the static lattice at " + inactive + "% inactive.",
              Figure.of("flowtime saved", "%", saving)));
      printedClaims.add(
          Claim.positive(
              "At "
                  + inactive
                  + "% it does so with table 2 as printed, which pays for refusing work.",
              Figure.of("flowtime saved", "%", printed)));
    }
    claims.add(
        Claim.positive(
            "The gain grows with the inactive share.",
            Figure.of(
                "percentage points more at 50% than at 10%",
                "", savings.get(savings.size() - 1).minus(savings.get(0)))));
    claims.addAll(printedClaims);
    return new PaperReport(
        Papers.SPD,
        "a spatial prisoner's dilemma (Gasior and Seredynski)",
        runner.seeds(),
        List.of(
            new Experiment(
                "Flowtime of a bag saved against the static lattice",
                ExperimentRunner.FOLDER + FILE,
                rows),
            new Experiment(
                "Eight neighbours",
                ExperimentRunner.FOLDER + FILE,
                List.of(
                    compare(
                        runner,
                        "30% inactive",
                        lattice("spd", 30).with("network.lattice.neighbours", "8")))),
            new Experiment(
                "Sites that leave and join, 30% inactive",
                ExperimentRunner.FOLDER + CHURN_FILE,
                List.of(
                    compare(
                        runner,
                        "all stay",
                        ExperimentRunner.file(CHURN_FILE).with("faults", "null")),
                    compare(runner, "a fifth away", ExperimentRunner.file(CHURN_FILE))))),
        claims);
  }

  private static Row compare(ExperimentRunner runner, String name, ScenarioFile game) {
    Samples fixed = flowtime(runner, game.with("policy.name", "gbna"));
    return Row.of(
        name,
        Figure.of("static flowtime", "s", fixed),
        Figure.of("saved by spd", "%", flowtime(runner, game).savingOver(fixed)));
  }

  /** The paper's job is our bag, so its flowtime is a group's makespan. */
  private static Samples flowtime(ExperimentRunner runner, ScenarioFile file) {
    return Samples.ofGroups(runner.results(file), Result.Share::makespanSeconds);
  }
}
