package dev.isobar.study.papers;

import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.run.Interruption;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A placement problem, as a scenario under {@code csp-migration}. */
public record PlacementProblem(Scenario scenario, double moveCost, @Nullable Double optimum) {
  /**
   * What the policy made of it. A cost is crossing messages plus moves.
   *
   * @param cost the mean over the seeds
   * @param gapPercent how far that is above the file's optimum, if it states one above 0
   * @param seconds wall time of one run
   * @param machine where each task ended with seed 1
   */
  public record Solution(
      int seeds,
      double costBefore,
      double cost,
      double worstCost,
      @Nullable Double optimum,
      @Nullable Double gapPercent,
      double moves,
      double seconds,
      List<Integer> machine) {}

  /** Runs with seeds 1 to {@code seeds}, one after another, so that a run can be timed. */
  public Solution solve(int seeds) {
    Papers.checkSeeds(seeds);
    long start = System.nanoTime();
    List<CrossSiteMessages> runs =
        LongStream.rangeClosed(1, seeds)
            .mapToObj(
                seed -> CrossSiteMessages.measure(Interruption.checked(scenario.withSeed(seed))))
            .toList();
    double seconds = (System.nanoTime() - start) / 1e9 / seeds;
    DoubleSummaryStatistics cost =
        runs.stream().mapToDouble(run -> run.cost(moveCost)).summaryStatistics();
    return new Solution(
        seeds,
        runs.get(0).before(),
        cost.getAverage(),
        cost.getMax(),
        optimum,
        optimum == null || optimum == 0 ? null : 100 * (cost.getAverage() / optimum - 1),
        runs.stream().mapToInt(CrossSiteMessages::moves).average().orElseThrow(),
        seconds,
        runs.get(0).sites());
  }
}
