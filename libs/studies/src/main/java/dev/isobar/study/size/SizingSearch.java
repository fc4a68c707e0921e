package dev.isobar.study.size;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toCollection;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.result.HourlyBlocking;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.run.ProgressListener;
import dev.isobar.simulator.run.RunProgress;
import dev.isobar.study.ParallelRuns;
import dev.isobar.study.size.PeriodMeans.Figure;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Unit;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Chooses the sample, searches on it, and checks the answer against the whole workload. */
final class SizingSearch {
  /** What was found, with a verdict for each of {@link #losses}. */
  record Found(
      List<Integer> servers,
      List<GoalCheck.Verdict> verdicts,
      SizingSample sample,
      Result wholeRun) {}

  // Budgets, in jobs, for judging one sizing.
  private static final long MAX_JOBS_SIMULATED = 12_000_000;
  private static final long MAX_JOBS_READ = 100_000_000;
  private static final long MAX_JOBS_KEPT = 1_000_000;

  private static final int MAX_RUNS = 5_000;
  private static final int MAX_RUNS_OF_FIXED_CALLS = 8;
  private static final int BUSIEST_HOURS = 4;
  private static final int MAX_HOURS_ADDED = 12;

  private final Scenario scenario;
  private final PolicyCatalog catalog;
  private final OfferedTraffic traffic;
  private final SizingGoal goal;
  private final ProgressListener listener;

  SizingSearch(
      Scenario scenario,
      PolicyCatalog catalog,
      OfferedTraffic traffic,
      SizingGoal goal,
      ProgressListener listener) {
    this.scenario = scenario;
    this.catalog = catalog;
    this.traffic = traffic;
    this.goal = goal;
    this.listener = listener;
  }

  /** No site, and then each that must be survived. */
  private List<Integer> losses() {
    return IntStream.range(SizingTrial.NO_SITE, goal.survive() ? scenario.federation().size() : 0)
        .boxed()
        .toList();
  }

  Found size() {
    SizingSample sample = firstSample();
    GoalCheck check = check(sample);
    List<Integer> servers = search(check);
    while (true) {
      List<SizingTrial.Played> whole = playWhole(servers, sample);
      Set<Long> hours = hardHoursLeftOut(whole, sample);
      if (!hours.isEmpty() && sample instanceof SizingSample.BusyHours busy) {
        hours.addAll(busy.hours());
        sample = busyHours(hours);
        check = check(sample);
      }
      if (holds(check, servers)) {
        return new Found(servers, verdicts(check, servers), sample, whole.get(0).result());
      }
      servers = search(check);
    }
  }

  /** Faults and queued batch jobs make an hour depend on more than its own calls. */
  private SizingSample firstSample() {
    boolean callsAlone = traffic.batch().isEmpty() && scenario.faults().isEmpty();
    Span steady =
        callsAlone && scenario.workload().variesWithSeed()
            ? traffic.steadyHours().orElse(null)
            : null;
    Set<Long> busiest = traffic.busiestHours(BUSIEST_HOURS);
    // More sites take more sizings to search, and batch jobs make each run slower.
    long budget = MAX_JOBS_SIMULATED / scenario.federation().size() / (callsAlone ? 1 : 2);
    return callsAlone && steady == null && 6 * traffic.calls(busiest) < traffic.jobs()
        ? busyHours(busiest)
        : new SizingSample.AllHours(
            scenario.workload(), runs(budget / traffic.jobs()), traffic.jobs(), steady);
  }

  private SizingSample busyHours(Set<Long> hours) {
    step("reading the " + hours.size() + " hardest hours");
    long affordable =
        Math.min(MAX_JOBS_READ / traffic.jobs(), (long) (MAX_JOBS_KEPT / traffic.calls(hours)));
    return SizingSample.BusyHours.of(scenario, hours, runs(affordable));
  }

  private int runs(long affordable) {
    Integer asked = goal.runs();
    int most = scenario.workload().variesWithSeed() ? MAX_RUNS : MAX_RUNS_OF_FIXED_CALLS;
    return asked != null ? asked : (int) Math.max(4, Math.min(most, affordable));
  }

  private GoalCheck check(SizingSample sample) {
    return new GoalCheck(scenario, catalog, traffic, sample, goal);
  }

  private boolean holds(GoalCheck check, List<Integer> servers) {
    step(
        "trying "
            + NumberFormats.count(servers.stream().mapToLong(Integer::longValue).sum())
            + " servers");
    return losses().stream()
        .allMatch(lost -> check.verdict(SizingTrial.without(servers, lost)).holds());
  }

  private List<GoalCheck.Verdict> verdicts(GoalCheck check, List<Integer> servers) {
    return losses().stream()
        .map(lost -> check.verdict(SizingTrial.without(servers, lost)))
        .toList();
  }

  private List<Integer> search(GoalCheck check) {
    List<Site> sites = scenario.federation().sites();
    List<Integer> fewest = sites.stream().map(this::fewest).toList();
    List<Double> guess = IntStream.range(0, sites.size()).mapToObj(this::guess).toList();
    ServerSearch search = new ServerSearch(guess, fewest, servers -> holds(check, servers));
    return search.find().orElseThrow(() -> outOfReach(check, search.largest()));
  }

  private int fewest(Site site) {
    double byCores = (double) traffic.batch().widest() / site.serverCapacity();
    double byGpus =
        site.gpus() == 0 ? 0 : (double) traffic.batch().mostGpus() / site.gpusPerServer();
    return (int) Math.max(1, Math.ceil(Math.max(byCores, byGpus)));
  }

  private double guess(int index) {
    Site site = scenario.federation().site(index);
    long lines = traffic.linesPerServer(site);
    double forCalls = lines == 0 ? 0 : portion(traffic::peakErlangs, index) / lines;
    if (traffic.batch().isEmpty()) {
      return forCalls;
    }
    double cores = portion(traffic.batch()::peakCores, index) / site.effectiveSpeed();
    return Math.max(
        serversForGpus(site), forCalls + Math.max(fewest(site), cores / site.coresPerServer()));
  }

  /** The sites that have GPUs share that work equally. */
  private double serversForGpus(Site site) {
    if (site.gpus() == 0) {
      return 0;
    }
    long sharing = scenario.federation().sites().stream().filter(one -> one.gpus() > 0).count();
    return traffic.batch().peakGpus() / sharing / site.effectiveSpeed() / site.gpusPerServer();
  }

  /** Each site takes its own load; but to survive a loss, equal sites need the fewest servers. */
  private double portion(IntToDoubleFunction load, int site) {
    int sites = scenario.federation().size();
    double total = Math.max(1, IntStream.range(0, sites).mapToDouble(load).sum());
    return goal.survive()
        ? total / (sites - 1)
        : Math.max(load.applyAsDouble(site), total / sites / 4);
  }

  private BadInput outOfReach(GoalCheck check, List<Integer> servers) {
    GoalCheck.Verdict missed =
        losses().stream()
            .map(lost -> check.verdict(SizingTrial.without(servers, lost)))
            .filter(verdict -> !verdict.holds())
            .findFirst()
            .orElseThrow();
    int lost = missed.trial().lost();
    return new BadInput(
        "no number of servers meets the goal: with %s servers%s, %s"
            .formatted(
                servers,
                lost == SizingTrial.NO_SITE ? "" : " and " + name(lost) + " lost",
                shortfall(missed)));
  }

  private String shortfall(GoalCheck.Verdict missed) {
    Figure waiting = missed.waiting();
    if (waiting != null && waiting.mean() > goal.waitSeconds()) {
      return "the batch jobs from %s still wait %s on average, and the goal is %s."
              .formatted(
                  name(waiting.origin()),
                  Unit.SECONDS.format(waiting.mean()),
                  Unit.SECONDS.format(goal.waitSeconds()))
          + " Allow more with --wait, or look at the network's delay, limits of memory and"
          + " bandwidth, faults, and servers that the power policy wakes too late.";
    }
    return "%s of the calls from %s still block."
            .formatted(
                NumberFormats.percent(missed.blocking().mean()), name(missed.blocking().origin()))
        + " Look at the limit on a call's delay, the size of a call, limits of memory and"
        + " bandwidth, faults, and servers that the power policy wakes too late.";
  }

  private void step(String text) {
    listener.onProgress(new RunProgress.Step(text));
  }

  private String name(int site) {
    return scenario.federation().site(site).name();
  }

  /** With no site lost first. The other cases matter only if some hours went unjudged. */
  private List<SizingTrial.Played> playWhole(List<Integer> servers, SizingSample sample) {
    step("playing the whole workload");
    List<Integer> cases =
        sample instanceof SizingSample.BusyHours ? losses() : List.of(SizingTrial.NO_SITE);
    return ParallelRuns.map(
        cases, lost -> SizingTrial.without(servers, lost).play(scenario, catalog));
  }

  /** The worst of the unjudged hours, if they came anywhere near the goal. */
  private Set<Long> hardHoursLeftOut(List<SizingTrial.Played> whole, SizingSample sample) {
    return whole.stream()
        .flatMap(played -> played.hours().stream())
        .filter(hour -> sample.period(hour.hour()) == SizingSample.IGNORED)
        .filter(hour -> hour.blocked() > goal.blocked() / 2 * hour.offered())
        .sorted(comparingDouble(hour -> -(double) hour.blocked() / hour.offered()))
        .map(HourlyBlocking.Hour::hour)
        .distinct()
        .limit(MAX_HOURS_ADDED)
        .collect(toCollection(TreeSet::new));
  }
}
