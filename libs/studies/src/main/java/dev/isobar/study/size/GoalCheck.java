package dev.isobar.study.size;

import static java.util.Comparator.comparingDouble;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.result.HourlyBlocking;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
import dev.isobar.study.ParallelRuns;
import dev.isobar.study.size.PeriodMeans.Figure;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a trial meets the goal in every period of every origin. The worst of many noisy
 * hours would always look too bad, so it adds up each period over runs, and doubles the runs until
 * the answer is clear or they are used up.
 */
final class GoalCheck {
  /** Blocked calls come in bursts, so a few runs must be able to show this many. */
  private static final double FIRST_BLOCKED = 200;

  private static final long FIRST_JOBS = 400_000;

  /** Of the calls of its origin's fullest period: with fewer, a period's share is mostly noise. */
  private static final double QUIET = 0.25;

  /**
   * With the worst figures of any origin.
   *
   * @param waiting null if no batch job was measured
   */
  record Verdict(
      SizingTrial trial, boolean holds, Figure blocking, @Nullable Figure waiting, int runs) {}

  private record Measured(List<HourlyBlocking.Hour> hours, BatchWaits waits) {}

  private final Scenario scenario;
  private final PolicyCatalog catalog;
  private final SizingSample sample;
  private final SizingGoal goal;
  private final boolean fixedCalls;
  private final boolean callsAlone;
  private final int firstRuns;
  private final Map<SizingTrial, Verdict> verdicts = new HashMap<>();

  GoalCheck(
      Scenario scenario,
      PolicyCatalog catalog,
      OfferedTraffic traffic,
      SizingSample sample,
      SizingGoal goal) {
    this.scenario = scenario.withWorkload(sample.workload());
    this.catalog = catalog;
    this.sample = sample;
    this.goal = goal;
    this.fixedCalls = !scenario.workload().variesWithSeed();
    this.callsAlone = traffic.batch().isEmpty();
    double enough =
        Math.max(
            (double) FIRST_JOBS / sample.jobsPerRun(),
            FIRST_BLOCKED / (goal.blocked() * traffic.minPeakCalls()));
    this.firstRuns = (int) Math.min(sample.maxRuns(), fixedCalls ? 2 : 2 * Math.ceil(enough / 2));
  }

  Verdict verdict(SizingTrial trial) {
    return verdicts.computeIfAbsent(trial, this::evaluate);
  }

  private Verdict evaluate(SizingTrial trial) {
    PeriodMeans blocking = new PeriodMeans();
    PeriodMeans waiting = new PeriodMeans();
    int runs = 0;
    Verdict verdict = null;
    while (verdict == null) {
      int more = Math.min(sample.maxRuns(), Math.max(firstRuns, 2 * runs));
      ParallelRuns.each(
          IntStream.range(runs, more).boxed().toList(),
          run -> play(trial, run),
          (Measured measured) -> add(measured, blocking, waiting));
      runs = more;
      verdict = decide(trial, blocking.all(), waiting.all(), runs);
    }
    return verdict;
  }

  /** Null if it takes more runs to tell. */
  private @Nullable Verdict decide(
      SizingTrial trial, List<Figure> periods, List<Figure> waits, int runs) {
    Figure longest = waits.isEmpty() ? null : worst(waits);
    List<Figure> over = periods.stream().filter(one -> one.clearlyAbove(goal.blocked())).toList();
    if (!over.isEmpty()) {
      return new Verdict(trial, false, worst(over), longest, runs);
    }
    List<Figure> busy = busy(periods);
    boolean holds =
        worst(busy).mean() <= goal.blocked()
            && (longest == null || longest.mean() <= goal.waitSeconds());
    boolean clearlyHolds =
        worst(periods).mean() <= goal.blocked()
            && busy.stream().allMatch(one -> one.clearlyWithin(goal.blocked()))
            && waits.stream().allMatch(one -> one.clearlyWithin(goal.waitSeconds()));
    boolean clearlyFails = waits.stream().anyMatch(one -> one.clearlyAbove(goal.waitSeconds()));
    return clearlyHolds || clearlyFails || runs == sample.maxRuns()
        ? new Verdict(trial, holds, worst(busy), longest, runs)
        : null;
  }

  private Measured play(SizingTrial trial, int run) {
    BatchWaits waits = new BatchWaits(scenario.federation());
    Scenario seeded = scenario.withSeed(scenario.seed() + run);
    return new Measured(
        trial.play(seeded, catalog, callsAlone ? RunObserver.NONE : waits).hours(), waits);
  }

  private void add(Measured measured, PeriodMeans blocking, PeriodMeans waiting) {
    for (HourlyBlocking.Hour hour : measured.hours()) {
      long period = sample.period(hour.hour());
      if (period != SizingSample.IGNORED) {
        blocking.add(hour.origin(), period, (double) hour.blocked(), hour.offered());
      }
    }
    blocking.endRun();
    measured.waits().addTo(waiting);
    waiting.endRun();
  }

  /** The periods that must meet the goal. The others fail only if they clearly miss it. */
  private List<Figure> busy(List<Figure> periods) {
    Map<Integer, Double> fullest = new HashMap<>();
    periods.forEach(one -> fullest.merge(one.origin(), one.jobs(), Math::max));
    return periods.stream()
        .filter(one -> fixedCalls || one.jobs() >= QUIET * fullest.getOrDefault(one.origin(), 0.0))
        .toList();
  }

  private static Figure worst(List<Figure> figures) {
    return Collections.max(
        figures, comparingDouble(Figure::mean).thenComparingDouble(Figure::jobs));
  }
}
