package dev.isobar.study.papers;

import dev.isobar.core.result.Result;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.study.papers.PaperReport.Claim;
import dev.isobar.study.papers.PaperReport.Experiment;
import dev.isobar.study.papers.PaperReport.Figure;
import dev.isobar.study.papers.PaperReport.Row;
import dev.isobar.text.NumberFormats;
import java.util.ArrayList;
import java.util.List;

/** Negotiation and learning on 5 to 25 sites. The paper does not say how it made its overloads. */
final class CamSagePaper implements Paper {
  private static final String FILE = "cam-sage.yaml";
  private static final double PUBLISHED_SUCCESS = 84;
  private static final double PUBLISHED_SECONDS = 82;

  @Override
  public String name() {
    return "cam-sage";
  }

  @Override
  public PaperReport reproduce(ExperimentRunner runner) {
    List<Row> negotiation = new ArrayList<>();
    List<Row> learning = new ArrayList<>();
    List<Samples> successes = new ArrayList<>();
    List<Samples> reliefs = new ArrayList<>();
    List<Samples> closeGuesses = new ArrayList<>();
    double longest = 0;
    for (int fives = 1; fives <= 5; fives++) {
      ScenarioFile file = scaled(fives);
      List<OverloadRelief.Outcome> runs = runner.runs(file, OverloadRelief::measure);
      List<Result> results = runs.stream().map(OverloadRelief.Outcome::result).toList();
      Samples success = percent(results, "overloadsRelieved", "overloads");
      Samples relief = Samples.of(runs, OverloadRelief.Outcome::percentRelieved);
      List<OverloadRelief.Outcome> unasked =
          runner.runs(file.with("policy", "{name: cam-sage, rounds: 0}"), OverloadRelief::measure);
      Samples seconds = Samples.of(runs, OverloadRelief.Outcome::longestSeconds);
      Samples close = percent(results, "auditsWithinTolerance", "audits");
      successes.add(success);
      reliefs.add(relief);
      closeGuesses.add(close);
      longest = Math.max(longest, seconds.max());
      String name = 5 * fives + " sites";
      negotiation.add(
          Row.of(
              name,
              Figure.of("overloads", "", Samples.of(results, result -> count(result, "overloads"))),
              Figure.of("wholly relieved", "%", success).published(PUBLISHED_SUCCESS),
              Figure.of("relievable jobs relieved", "%", relief),
              Figure.of(
                  "without asking",
                  "%",
                  Samples.of(unasked, OverloadRelief.Outcome::percentRelieved)),
              Figure.of("round 3", "%", percent(results, "reachedRound3", "overloads")),
              Figure.of("longest", "s", seconds).published(PUBLISHED_SECONDS)));
      learning.add(
          Row.of(
              name,
              Figure.of(
                  "energy above annealing", "%", percent(results, "auditExcessSum", "audits")),
              Figure.of("within 10%", "%", close),
              Figure.of(
                  "network used",
                  "%",
                  Samples.of(
                      results,
                      result ->
                          100
                              * count(result, "networkUsed")
                              / (count(result, "networkUsed") + count(result, "annealed")))),
              Figure.of(
                  "flow time saved over local",
                  "%",
                  flow(results).savingOver(flow(runner.results(file.with("policy", "local")))))));
    }
    return new PaperReport(
        name(),
        "agents that anneal, learn and negotiate (Paletta and Herrero)",
        runner.seeds(),
        List.of(
            new Experiment("Negotiation", ExperimentRunner.FOLDER + FILE, negotiation),
            new Experiment(
                "The trained network's placements", ExperimentRunner.FOLDER + FILE, learning)),
        List.of(
            Claim.atLeast(
                "84% of overloads are relieved. (This depends on the load, which the paper does not state.)",
                Figure.of("wholly relieved", "%", Samples.mean(successes)), PUBLISHED_SUCCESS),
            Claim.atLeast(
                "Negotiation fails only if no site would or could help. (We ask 95%.)",
                Figure.of("relievable jobs relieved", "%", Samples.mean(reliefs)), 95),
            Claim.exact(
                "A negotiation takes at most 82 s.",
                longest <= PUBLISHED_SECONDS,
                "the longest, in model time: " + NumberFormats.seconds(longest)),
            Claim.atLeast(
                "The network learns to stand in for annealing. (We ask 95% of its placements within 10%.)",
                Figure.of("within 10%", "%", Samples.mean(closeGuesses)), 95)));
  }

  /** The file describes five sites. This repeats them, and their workload. */
  private static ScenarioFile scaled(int fives) {
    return ExperimentRunner.file(FILE)
        .with("sites.*.count", Integer.toString(fives))
        .with("sites.small.count", Integer.toString(2 * fives))
        .with("workload.plain.generate.ratePerSecond", Double.toString(fives * 0.1))
        .with("workload.gpu.generate.ratePerSecond", Double.toString(fives * 0.01));
  }

  private static Samples flow(List<Result> results) {
    return Samples.of(results, result -> result.flowSeconds().mean());
  }

  private static Samples percent(List<Result> results, String part, String whole) {
    return Samples.of(results, result -> 100 * count(result, part) / count(result, whole));
  }

  private static double count(Result result, String counter) {
    return result.counters().getOrDefault(counter, 0.0);
  }
}
