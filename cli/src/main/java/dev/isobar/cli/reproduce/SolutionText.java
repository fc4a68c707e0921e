package dev.isobar.cli.reproduce;

import dev.isobar.study.papers.PlacementProblem;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.Locale;

/** The solution of a placement problem as a table. */
final class SolutionText {
  private SolutionText() {}

  static void print(PrintWriter out, PlacementProblem.Solution solution) {
    Table table =
        new Table()
            .row("cost before", NumberFormats.plain(solution.costBefore()))
            .row(
                "cost after",
                NumberFormats.plain(solution.cost())
                    + (solution.seeds() == 1
                        ? ""
                        : ", the mean of "
                            + solution.seeds()
                            + " seeds; at worst "
                            + NumberFormats.plain(solution.worstCost())));
    if (solution.optimum() != null) {
      table.row("optimum", NumberFormats.plain(solution.optimum()));
    }
    if (solution.gapPercent() != null) {
      table.row("above it by", String.format(Locale.ROOT, "%.2f%%", solution.gapPercent()));
    }
    table
        .row("moves", NumberFormats.plain(solution.moves()))
        .row("time", NumberFormats.seconds(solution.seconds()))
        .print(out);
  }
}
