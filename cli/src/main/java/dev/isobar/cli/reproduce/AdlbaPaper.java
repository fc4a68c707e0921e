package dev.isobar.cli.reproduce;

import dev.isobar.cli.reproduce.Report.Claim;
import dev.isobar.cli.reproduce.Report.Experiment;
import dev.isobar.cli.reproduce.Report.Figure;
import dev.isobar.cli.reproduce.Report.Row;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.text.NumberFormats;
import java.util.ArrayList;
import java.util.List;

/** The paper's three scenarios, each averaged over its four sizes of application. */
final class AdlbaPaper implements Paper {
  private static final String FILE = "adlba.yaml";
  private static final List<Integer> TASKS = List.of(50, 100, 150, 200);

  /** Of a user's application. */
  private record Bill(Samples cost, Samples makespan) {
    static Bill mean(List<Bill> bills) {
      return new Bill(
          Samples.mean(bills.stream().map(Bill::cost).toList()),
          Samples.mean(bills.stream().map(Bill::makespan).toList()));
    }

    Bill savingOver(Bill other) {
      return new Bill(cost.savingOver(other.cost), makespan.savingOver(other.makespan));
    }
  }

  private record Match(Bill adlba, Bill random) {}

  @Override
  public String name() {
    return "adlba";
  }

  @Override
  public Report reproduce(Lab lab) {
    Match timeShared = match(lab, 1, "time-shared");
    Match spaceShared = match(lab, 1, "fcfs");
    List<Match> five = List.of(match(lab, 5, "time-shared"), match(lab, 5, "fcfs"));
    Match fiveUsers =
        new Match(
            Bill.mean(five.stream().map(Match::adlba).toList()),
            Bill.mean(five.stream().map(Match::random).toList()));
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
    return new Report(
        name(),
        "ant colony load balancing (Rajab and Kabalan)",
        lab.seeds(),
        List.of(
            new Experiment(
                "ADLBA against random, for 50 to 200 tasks a user", Lab.FOLDER + FILE, rows)),
        claims);
  }

  private static List<Claim> sharing(String policy, Bill saving) {
    return List.of(
        Claim.positive(
            "Under " + policy + ", time sharing is cheaper than space sharing.",
            Figure.of("cost saved by it, one user", "%", saving.cost())),
        Claim.positive(
            "Under " + policy + ", time sharing finishes sooner.",
            Figure.of("makespan saved by it, one user", "%", saving.makespan())));
  }

  private static Row row(String name, Match match, double costSaved, double makespanSaved) {
    Bill saving = match.adlba().savingOver(match.random());
    return Row.of(
        name,
        Figure.of("cost", "", match.adlba().cost()),
        Figure.of("makespan", "s", match.adlba().makespan()),
        Figure.of("cost saved", "%", saving.cost()).published(costSaved),
        Figure.of("makespan saved", "%", saving.makespan()).published(makespanSaved));
  }

  private static Match match(Lab lab, int users, String queue) {
    ScenarioFile file =
        Lab.file(FILE)
            .with("sites.resource.queue", queue)
            .with("workload.0.generate.count", Integer.toString(users));
    return new Match(bill(lab, file), bill(lab, file.with("policy", "random")));
  }

  private static Bill bill(Lab lab, ScenarioFile file) {
    List<Bill> bills = new ArrayList<>();
    for (int tasks : TASKS) {
      List<Result> results =
          lab.results(file.with("workload.0.generate.bagSize", Integer.toString(tasks)));
      bills.add(
          new Bill(
              Samples.ofGroups(results, Result.Share::cost),
              Samples.ofGroups(results, Result.Share::makespanSeconds)));
    }
    return Bill.mean(bills);
  }
}
