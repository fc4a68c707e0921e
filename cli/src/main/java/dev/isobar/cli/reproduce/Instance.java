package dev.isobar.cli.reproduce;

import dev.isobar.scenario.Scenario;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.PrintWriter;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A placement problem, as a scenario under {@code csp-migration}. */
record Instance(Scenario scenario, double moveCost, @Nullable Double optimum) {
  /**
   * What the policy made of it. A cost is crossing messages plus moves.
   *
   * @param cost the mean over the seeds
   * @param gapPercent how far that is above the file's optimum, if it states one above 0
   * @param seconds wall time of one run
   * @param machine where each task ended with seed 1
   */
  public record Answer(
      int seeds,
      double costBefore,
      double cost,
      double worstCost,
      @Nullable Double optimum,
      @Nullable Double gapPercent,
      double moves,
      double seconds,
      List<Integer> machine) {
    void print(PrintWriter out) {
      Table table =
          new Table()
              .row("cost before", NumberFormats.plain(costBefore))
              .row(
                  "cost after",
                  NumberFormats.plain(cost)
                      + (seeds == 1
                          ? ""
                          : ", the mean of "
                              + seeds
                              + " seeds; at worst "
                              + NumberFormats.plain(worstCost)));
      if (optimum != null) {
        table.row("optimum", NumberFormats.plain(optimum));
      }
      if (gapPercent != null) {
        table.row("above it by", String.format(Locale.ROOT, "%.2f%%", gapPercent));
      }
      table
          .row("moves", NumberFormats.plain(moves))
          .row("time", NumberFormats.seconds(seconds))
          .print(out);
    }
  }

  Answer solve(int seeds) {
    long start = System.nanoTime();
    List<Traffic> runs =
        LongStream.rangeClosed(1, seeds)
            .mapToObj(seed -> Traffic.measure(scenario.withSeed(seed)))
            .toList();
    double seconds = (System.nanoTime() - start) / 1e9 / seeds;
    DoubleSummaryStatistics cost =
        runs.stream().mapToDouble(run -> run.cost(moveCost)).summaryStatistics();
    return new Answer(
        seeds,
        runs.get(0).before(),
        cost.getAverage(),
        cost.getMax(),
        optimum,
        optimum == null || optimum == 0 ? null : 100 * (cost.getAverage() / optimum - 1),
        runs.stream().mapToInt(Traffic::moves).average().orElseThrow(),
        seconds,
        runs.get(0).sites());
  }
}
