package dev.isobar.study.papers;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.floor.FloorMeter;
import dev.isobar.study.papers.PaperReport.Claim;
import dev.isobar.study.papers.PaperReport.Experiment;
import dev.isobar.study.papers.PaperReport.Figure;
import dev.isobar.study.papers.PaperReport.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The PA-AdRoC paper compares its survey by ticks in a table. This uses its two criteria. */
final class SurveyPaper implements Paper {
  private static final String FILE = "survey.yaml";
  private static final double JOULES_PER_KWH = 3.6e6;
  private static final List<String> SURVEYED =
      List.of(
          "join-idle-queue",
          "tslb",
          "honeybee",
          "biased-sampling",
          "active-clustering",
          "olb-lbmm",
          "compare-and-balance",
          "vmmp",
          "min-min",
          "max-min",
          "sandpile",
          "roc-lb");

  private record Run(Result result, double floorJoules) {}

  private record Measured(
      String policy, Samples latency, Samples energy, Samples aboveFloor, Samples served) {
    Row row() {
      return Row.of(
          policy,
          Figure.of("latency", "s", latency),
          Figure.of("energy", "kWh", energy),
          Figure.of("above the floor", "%", aboveFloor),
          Figure.of("work served", "%", served));
    }
  }

  @Override
  public String name() {
    return "survey";
  }

  @Override
  public PaperReport reproduce(ExperimentRunner runner) {
    ScenarioFile file = ExperimentRunner.file(FILE);
    ScenarioFile sleeping = file.with("powerPolicy", "{name: idle-timeout, spare: 0.1}");
    Measured local = measure(runner, sleeping, "local");
    List<Measured> surveyed =
        SURVEYED.stream().map(name -> measure(runner, sleeping, name)).toList();
    Measured paAdroc = measure(runner, file, "pa-adroc");

    List<Row> rows = new ArrayList<>(List.of(local.row()));
    surveyed.forEach(one -> rows.add(one.row()));
    rows.add(paAdroc.row());
    Measured slowest =
        Collections.max(surveyed, comparingDouble(one -> one.latency().interval().mean()));
    Measured thriftiest =
        Collections.min(surveyed, comparingDouble(one -> one.energy().interval().mean()));
    List<Claim> claims =
        List.of(
            Claim.positive(
                "Each surveyed algorithm gives less latency than leaving jobs at home.",
                Figure.of(
                    "latency saved by the slowest, " + slowest.policy(),
                    "%",
                    slowest.latency().savingOver(local.latency()))),
            Claim.positive(
                "PA-AdRoC uses less energy than any of them.",
                Figure.of(
                    "energy saved against " + thriftiest.policy(),
                    "%",
                    paAdroc.energy().savingOver(thriftiest.energy()))));
    return new PaperReport(
        name(),
        "the algorithms that the PA-AdRoC paper surveys (Tchernykh and others)",
        runner.seeds(),
        List.of(
            new Experiment(
                "Latency and energy, on a scenario of our own",
                ExperimentRunner.FOLDER + FILE,
                rows)),
        claims);
  }

  private static Measured measure(ExperimentRunner runner, ScenarioFile file, String policy) {
    List<Run> runs = runner.runs(file.with("policy", policy), SurveyPaper::run);
    return new Measured(
        policy,
        Samples.of(runs, run -> run.result().waitSeconds().mean()),
        Samples.of(runs, run -> run.result().energyJoules() / JOULES_PER_KWH),
        Samples.of(runs, run -> 100 * (run.result().energyJoules() / run.floorJoules() - 1)),
        Samples.of(runs, run -> 100 * requireNonNull(run.result().work()).servedWorkShare()));
  }

  private static Run run(Scenario scenario) {
    FloorMeter meter = new FloorMeter(scenario.federation());
    Result result = new Simulation(scenario, ExperimentRunner.CATALOG, meter).run();
    return new Run(result, meter.floor(result).energyJoules());
  }
}
