package dev.isobar.cli.size;

import static java.util.Comparator.comparingDouble;

import dev.isobar.cli.size.Figures.Figure;
import dev.isobar.cli.stats.AllCores;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.result.HourlyBlocking;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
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
final class GoalTest {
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
  record Verdict(Trial trial, boolean holds, Figure blocking, @Nullable Figure waiting, int runs) {}

  private record Seen(List<HourlyBlocking.Hour> hours, BatchWaits waits) {}

  private final Scenario scenario;
  private final PolicyCatalog catalog;
  private final SizingSample evidence;
  private final Goal goal;
  private final boolean fixedCalls;
  private final boolean callsAlone;
  private final int firstRuns;
  private final Map<Trial, Verdict> verdicts = new HashMap<>();

  GoalTest(
      Scenario scenario, PolicyCatalog catalog, Traffic traffic, SizingSample evidence, Goal goal) {
    this.scenario = scenario.withWorkload(evidence.workload());
    this.catalog = catalog;
    this.evidence = evidence;
    this.goal = goal;
    this.fixedCalls = !scenario.workload().variesWithSeed();
    this.callsAlone = traffic.batch().isEmpty();
    double enough =
        Math.max(
            (double) FIRST_JOBS / evidence.jobsPerRun(),
            FIRST_BLOCKED / (goal.blocked() * traffic.leastPeakCalls()));
    this.firstRuns =
        (int) Math.min(evidence.mostRuns(), fixedCalls ? 2 : 2 * Math.ceil(enough / 2));
  }

  Verdict verdict(Trial trial) {
    return verdicts.computeIfAbsent(trial, this::weigh);
  }

  private Verdict weigh(Trial trial) {
    Figures blocking = new Figures();
    Figures waiting = new Figures();
    int runs = 0;
    Verdict verdict = null;
    while (verdict == null) {
      int more = Math.min(evidence.mostRuns(), Math.max(firstRuns, 2 * runs));
      AllCores.each(
          IntStream.range(runs, more).boxed().toList(),
          run -> play(trial, run),
          (Seen seen) -> add(seen, blocking, waiting));
      runs = more;
      verdict = decide(trial, blocking.all(), waiting.all(), runs);
    }
    return verdict;
  }

  /** Null if it takes more runs to tell. */
  private @Nullable Verdict decide(
      Trial trial, List<Figure> periods, List<Figure> waits, int runs) {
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
    return clearlyHolds || clearlyFails || runs == evidence.mostRuns()
        ? new Verdict(trial, holds, worst(busy), longest, runs)
        : null;
  }

  private Seen play(Trial trial, int run) {
    BatchWaits waits = new BatchWaits(scenario.federation());
    Scenario seeded = scenario.withSeed(scenario.seed() + run);
    return new Seen(
        trial.play(seeded, catalog, callsAlone ? RunObserver.NONE : waits).hours(), waits);
  }

  private void add(Seen seen, Figures blocking, Figures waiting) {
    for (HourlyBlocking.Hour hour : seen.hours()) {
      long period = evidence.period(hour.hour());
      if (period != SizingSample.IGNORED) {
        blocking.add(hour.origin(), period, (double) hour.blocked(), hour.offered());
      }
    }
    blocking.endRun();
    seen.waits().addTo(waiting);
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
