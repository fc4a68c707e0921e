package dev.isobar.study.papers;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.result.Result;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.study.papers.PaperReport.Claim;
import dev.isobar.study.papers.PaperReport.Experiment;
import dev.isobar.study.papers.PaperReport.Figure;
import dev.isobar.study.papers.PaperReport.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The paper has no experiment, so its aims are tried on a scenario of ours. */
final class PaAdrocPaper implements Paper {
  private static final String FILE = "pa-adroc.yaml";
  private static final double JOULES_PER_KWH = 3.6e6;

  @Override
  public String name() {
    return "pa-adroc";
  }

  @Override
  public PaperReport reproduce(ExperimentRunner runner) {
    ScenarioFile file = ExperimentRunner.file(FILE);
    Map<String, List<Result>> runs = new LinkedHashMap<>();
    for (String power : List.of("always-on", "idle-timeout")) {
      for (String policy : List.of("local", "roc-lb")) {
        runs.put(
            policy + ", " + power,
            runner.results(file.with("policy", policy).with("powerPolicy", power)));
      }
    }
    List<Result> ours = runner.results(file);
    runs.put("pa-adroc", ours);
    Function<String, List<Result>> of = name -> requireNonNull(runs.get(name));
    Function<String, Figure> saving =
        name -> Figure.of("energy saved", "%", energy(ours).savingOver(energy(of.apply(name))));
    List<Row> rows = new ArrayList<>();
    runs.forEach(
        (name, results) ->
            rows.add(
                Row.of(
                    name,
                    Figure.of("energy", "kWh", energy(results)),
                    Figure.of("calls queued", "%", queued(results)),
                    Figure.of(
                        "mean wait",
                        "s",
                        Samples.of(results, result -> result.waitSeconds().mean())),
                    Figure.of(
                        "migrations",
                        "",
                        Samples.of(results, result -> (double) result.migrations())))));
    return new PaperReport(
        name(),
        "power-aware balancing of VoIP (Tchernykh and others)",
        runner.seeds(),
        List.of(
            new Experiment(
                "A day of our own, since the paper has no experiment",
                ExperimentRunner.FOLDER + FILE,
                rows)),
        List.of(
            Claim.positive(
                "PA-AdRoC uses less energy than leaving jobs at home with every server on.",
                saving.apply("local, always-on")),
            Claim.positive(
                "It uses less than RoC-LB, which it extends.", saving.apply("roc-lb, always-on")),
            Claim.positive(
                "It uses less than RoC-LB even when that puts idle servers to sleep.",
                saving.apply("roc-lb, idle-timeout")),
            Claim.atLeast(
                "The saving costs no service: no more calls queue than under RoC-LB.",
                Figure.of(
                    "percentage points fewer calls queued",
                    "",
                    queued(of.apply("roc-lb, always-on")).minus(queued(ours))),
                0)));
  }

  private static Samples energy(List<Result> results) {
    return Samples.of(results, result -> result.energyJoules() / JOULES_PER_KWH);
  }

  private static Samples queued(List<Result> results) {
    return Samples.of(results, result -> 100 * result.calls().queuedShare());
  }
}
