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

/** The paper's three scenarios, each averaged over its four sizes of application. */
final class AdlbaPaper implements Paper {
  private static final String FILE = "adlba.yaml";
  private static final List<Integer> TASKS = List.of(50, 100, 150, 200);

  /** Of a user's application. */
  private record CostAndMakespan(Samples cost, Samples makespan) {
    static CostAndMakespan mean(List<CostAndMakespan> measured) {
      return new CostAndMakespan(
          Samples.mean(measured.stream().map(CostAndMakespan::cost).toList()),
          Samples.mean(measured.stream().map(CostAndMakespan::makespan).toList()));
    }

    CostAndMakespan savingOver(CostAndMakespan other) {
      return new CostAndMakespan(cost.savingOver(other.cost), makespan.savingOver(other.makespan));
    }
  }

  private record BothPolicies(CostAndMakespan adlba, CostAndMakespan random) {}

  @Override
  public String name() {
    return "adlba";
  }

  @Override
  public PaperReport reproduce(ExperimentRunner runner) {
    BothPolicies timeShared = both(runner, 1, "time-shared");
    BothPolicies spaceShared = both(runner, 1, "fcfs");
    List<BothPolicies> five = List.of(both(runner, 5, "time-shared"), both(runner, 5, "fcfs"));
    BothPolicies fiveUsers =
        new BothPolicies(
            CostAndMakespan.mean(five.stream().map(BothPolicies::adlba).toList()),
            CostAndMakespan.mean(five.stream().map(BothPolicies::random).toList()));
    List<Row> rows =
        List.of(
            row("one user, time-shared", timeShared, 40, 32),
            row("one user, space-shared", spaceShared, 22, 34),
            row("five users, both queues", fiveUsers, 63, 49));
    List<Claim> claims = new ArrayList<>();
    for (Row row : rows) {
      for (Figure figure : row.figures()) {
        if (figure.published() != null) {
          claims.add(
              Claim.atLeast(
                  "With "
                      + row.name()
                      + ", the "
                      + figure.name()
                      + " over random is "
                      + NumberFormats.plain(figure.published())
                      + "% or more.",
                  figure,
                  figure.published()));
        }
      }
    }
    claims.addAll(sharing("ADLBA", timeShared.adlba().savingOver(spaceShared.adlba())));
    claims.addAll(sharing("random", timeShared.random().savingOver(spaceShared.random())));
    return new PaperReport(
        name(),
        "ant colony load balancing (Rajab and Kabalan)",
        runner.seeds(),
        List.of(
            new Experiment(
                "ADLBA against random, for 50 to 200 tasks a user",
                ExperimentRunner.FOLDER + FILE,
                rows)),
        claims);
  }

  private static List<Claim> sharing(String policy, CostAndMakespan saving) {
    return List.of(
        Claim.positive(
            "Under " + policy + ", time sharing is cheaper than space sharing.",
            Figure.of("cost saved by it, one user", "%", saving.cost())),
        Claim.positive(
            "Under " + policy + ", time sharing finishes sooner.",
            Figure.of("makespan saved by it, one user", "%", saving.makespan())));
  }

  private static Row row(String name, BothPolicies both, double costSaved, double makespanSaved) {
    CostAndMakespan saving = both.adlba().savingOver(both.random());
    return Row.of(
        name,
        Figure.of("cost", "", both.adlba().cost()),
        Figure.of("makespan", "s", both.adlba().makespan()),
        Figure.of("cost saved", "%", saving.cost()).published(costSaved),
        Figure.of("makespan saved", "%", saving.makespan()).published(makespanSaved));
  }

  private static BothPolicies both(ExperimentRunner runner, int users, String queue) {
    ScenarioFile file =
        ExperimentRunner.file(FILE)
            .with("sites.resource.queue", queue)
            .with("workload.0.generate.count", Integer.toString(users));
    return new BothPolicies(measure(runner, file), measure(runner, file.with("policy", "random")));
  }

  private static CostAndMakespan measure(ExperimentRunner runner, ScenarioFile file) {
    List<CostAndMakespan> measured = new ArrayList<>();
    for (int tasks : TASKS) {
      List<Result> results =
          runner.results(file.with("workload.0.generate.bagSize", Integer.toString(tasks)));
      measured.add(
          new CostAndMakespan(
              Samples.ofGroups(results, Result.Share::cost),
              Samples.ofGroups(results, Result.Share::makespanSeconds)));
    }
    return CostAndMakespan.mean(measured);
  }
}
