package dev.isobar.study.papers;

import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.study.papers.PaperReport.Claim;
import dev.isobar.study.papers.PaperReport.Experiment;
import dev.isobar.study.papers.PaperReport.Figure;
import dev.isobar.study.papers.PaperReport.Row;
import dev.isobar.text.NumberFormats;
import java.util.ArrayList;
import java.util.List;

/** The paper's worked example and its five tables. */
final class CspPaper implements Paper {

  private static final String EXAMPLE = "csp-example.yaml";
  private static final String TABLES = "csp-migration.yaml";
  private static final int EXAMPLE_MOVE_COST = 20;
  private static final int MOVE_COST = 19;

  /**
   * Tables 1 to 3 vary the sixteenths of tasks that are pinned, and tables 4 and 5 the move cost.
   */
  private static final List<Integer> PINNED = List.of(0, 3, 5, 8, 10, 13, 15);

  private static final List<Integer> MOVE_COSTS = List.of(5, 10, 19, 35, 40, 50, 75);

  /** A table's generator, and its published messages before, moves, and percent fewer messages. */
  private record Published(
      int number, int pairs, int pinned, int before, List<Integer> moves, List<Double> fewer) {
    boolean variesPins() {
      return number <= 3;
    }
  }

  private static final List<Published> PUBLISHED =
      List.of(
          new Published(
              1,
              44,
              0,
              1771,
              List.of(26, 22, 18, 17, 9, 6, 4),
              List.of(72.11, 66.74, 50.42, 46.30, 20.89, 14.51, 8.58)),
          new Published(
              2,
              80,
              0,
              3229,
              List.of(36, 41, 33, 31, 27, 9, 3),
              List.of(55.37, 60.85, 49.58, 50.69, 37.13, 16.23, 4.83)),
          new Published(
              3,
              144,
              0,
              5834,
              List.of(62, 59, 48, 38, 38, 24, 12),
              List.of(56.51, 52.84, 46.66, 35.32, 40.93, 24.68, 10.40)),
          new Published(
              4,
              56,
              0,
              2258,
              List.of(39, 37, 34, 23, 21, 15, 6),
              List.of(71.12, 70.23, 72.71, 59.52, 56.28, 44.64, 20.90)),
          new Published(
              5,
              121,
              5,
              4909,
              List.of(68, 64, 57, 44, 39, 30, 8),
              List.of(52.84, 52.84, 54.53, 49.82, 47.36, 39.35, 13.15)));

  @Override
  public String name() {
    return Papers.CSP_MIGRATION;
  }

  @Override
  public PaperReport reproduce(ExperimentRunner runner) {
    List<CrossSiteMessages> example =
        runner.runs(ExperimentRunner.file(EXAMPLE), CrossSiteMessages::measure);
    Figure before =
        Figure.of("cost before", "", Samples.of(example, CrossSiteMessages::before)).published(81);
    Figure after =
        Figure.of("cost after", "", Samples.of(example, run -> run.cost(EXAMPLE_MOVE_COST)))
            .published(78);
    List<Experiment> experiments =
        new ArrayList<>(
            List.of(
                new Experiment(
                    "The worked example",
                    ExperimentRunner.FOLDER + EXAMPLE,
                    List.of(Row.of("four tasks", before, after)))));
    List<Claim> claims =
        new ArrayList<>(
            List.of(
                Claim.exact(
                    "One move turns the example's cost of 81 into 78.",
                    example.stream()
                        .allMatch(run -> run.before() == 81 && run.cost(EXAMPLE_MOVE_COST) == 78),
                    "from " + before.text() + " to " + after.text())));
    List<List<Samples>> fewer = new ArrayList<>();
    for (Published table : PUBLISHED) {
      List<Samples> column = new ArrayList<>();
      experiments.add(table(runner, table, column));
      fewer.add(column);
      if (table.variesPins()) {
        claims.add(
            Claim.atLeast(
                "With nothing pinned, table "
                    + table.number()
                    + "'s messages fall by "
                    + NumberFormats.plain(table.fewer().get(0))
                    + "% or more.",
                Figure.of("fewer messages", "%", column.get(0)),
                table.fewer().get(0)));
      }
    }
    claims.add(
        Claim.positive(
            "Pins reduce the gain.",
            fall("table 1, first row to last", fewer.get(0).get(0), fewer.get(0).get(6))));
    claims.add(
        Claim.positive(
            "A higher move cost reduces the gain.",
            fall("table 4, first row to last", fewer.get(3).get(0), fewer.get(3).get(6))));
    claims.add(
        Claim.noEffect(
            "How much tasks talk has no real effect on the share saved.",
            fall("table 1 to table 3, nothing pinned", fewer.get(0).get(0), fewer.get(2).get(0))));
    return new PaperReport(
        Papers.CSP_MIGRATION,
        "migration by weighted constraints (Sayar and Erdogan)",
        runner.seeds(),
        experiments,
        claims);
  }

  private static Figure fall(String where, Samples from, Samples to) {
    return Figure.of("percentage points lost from " + where, "", from.minus(to));
  }

  /** Runs a table's rows, and adds each row's share of messages saved to {@code fewer}. */
  private static Experiment table(ExperimentRunner runner, Published table, List<Samples> fewer) {
    ScenarioFile file =
        ExperimentRunner.file(TABLES)
            .with("sites.machine.coresPerProcessor", table.variesPins() ? "8" : "10")
            .with("workload.0.generate.count", table.variesPins() ? "160" : "240")
            .with("workload.0.generate.talk.pairs", Integer.toString(table.pairs()));
    List<Row> rows = new ArrayList<>();
    for (int row = 0; row < PINNED.size(); row++) {
      int pinned = table.variesPins() ? PINNED.get(row) : table.pinned();
      int moveCost = table.variesPins() ? MOVE_COST : MOVE_COSTS.get(row);
      List<CrossSiteMessages> runs =
          runner.runs(
              file.with("workload.0.generate.pinnedShare", Double.toString(pinned / 16.0))
                  .with("policy.moveCost", Integer.toString(moveCost)),
              CrossSiteMessages::measure);
      fewer.add(Samples.of(runs, CrossSiteMessages::percentFewer));
      rows.add(
          Row.of(
              "pinned " + pinned + "/16, move cost " + moveCost,
              Figure.of("messages before", "", Samples.of(runs, CrossSiteMessages::before))
                  .published(table.before()),
              Figure.of("moves", "", Samples.of(runs, CrossSiteMessages::moves))
                  .published(table.moves().get(row)),
              Figure.of("fewer messages", "%", fewer.get(row)).published(table.fewer().get(row))));
    }
    return new Experiment(
        "Table " + table.number() + ": " + table.pairs() + " pairs that talk",
        ExperimentRunner.FOLDER + TABLES,
        rows);
  }
}
