package dev.isobar.study.size;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.simulator.run.RunNotes;
import dev.isobar.study.size.PeriodMeans.Figure;
import dev.isobar.text.NumberFormats;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Turns what the search found into a {@link Sizing}, with what it assumes. */
record SizingAssembler(
    Scenario scenario,
    PolicyCatalog catalog,
    OfferedTraffic traffic,
    SizingGoal goal,
    SizingSearch.Found found,
    LongFunction<Optional<String>> dateAt) {
  Sizing sizing() {
    Result whole = found.wholeRun();
    return new Sizing(
        scenario.name(),
        whole.policy(),
        whole.powerPolicy(),
        goal.blocked(),
        whole.batch().offered() == 0 ? null : goal.waitSeconds(),
        goal.survive() ? 1 : 0,
        found.servers().stream().mapToInt(Integer::intValue).sum(),
        IntStream.range(0, found.servers().size()).mapToObj(this::site).toList(),
        cases(),
        whole.calls().blockedShare(),
        whole.jobs().dropped(),
        whole.calls().meanMos(),
        whole.batch(),
        whole.energyJoules(),
        whole.totalEnergyJoules(),
        whole.carbonGrams(),
        whole.cost(),
        assumptions(whole));
  }

  private Sizing.SiteSize site(int index) {
    Site site = scenario.federation().site(index).withServers(found.servers().get(index));
    return new Sizing.SiteSize(
        site.name(),
        site.servers(),
        site.cores(),
        site.servers() * traffic.linesPerServer(site),
        traffic.peakErlangs(index),
        ErlangB.lines(traffic.peakErlangs(index), goal.blocked()));
  }

  private List<Sizing.Case> cases() {
    Federation federation = scenario.federation();
    PeakCrash peakCrash =
        goal.survive() ? new PeakCrash(scenario, catalog, traffic.peakHour()) : null;
    List<Sizing.Case> cases = new ArrayList<>();
    for (GoalCheck.Verdict verdict : found.verdicts()) {
      int lost = verdict.trial().lost();
      Figure worst = verdict.blocking();
      Figure waiting = verdict.waiting();
      cases.add(
          new Sizing.Case(
              lost == SizingTrial.NO_SITE ? null : federation.site(lost).name(),
              federation.site(worst.origin()).name(),
              worst.period() == SizingSample.POOLED ? null : Long.valueOf(worst.period()),
              worst.period() == SizingSample.POOLED
                  ? null
                  : dateAt.apply(worst.period() * Time.HOUR).orElse(null),
              worst.mean(),
              Math.min(1, worst.margin()),
              waiting == null
                  ? null
                  : new Sizing.BatchWait(federation.site(waiting.origin()).name(), waiting.mean()),
              verdict.runs(),
              peakCrash == null || lost == SizingTrial.NO_SITE
                  ? null
                  : peakCrash.of(found.servers(), lost)));
    }
    return cases;
  }

  private List<String> assumptions(Result whole) {
    List<String> notes = new ArrayList<>();
    notes.add(
        "Calls are placed by %s, and servers sleep by %s. A blocked caller does not try again."
            .formatted(whole.policy(), whole.powerPolicy()));
    notes.add(
        "A call holds %s of a core on average. Set a site's callsPerServer if software limits it sooner."
            .formatted(NumberFormats.plain(Cores.toCores(traffic.meanCallCores()))));
    notes.add(found.sample().method());
    notes.add(
        "Erlang B takes a site's busiest hour as steady random calls, with no help from other sites."
            + " Bursts need more lines, and sharing calls needs fewer.");
    notes.add(
        "This is for the traffic as given. For 20% growth, put scale: 1.2 beside a trace, or raise a"
            + " generator's ratePerSecond by a fifth.");
    if (found.verdicts().stream().anyMatch(one -> one.blocking().mayExceed(goal.blocked()))) {
      notes.add(
          "The worst hour is within noise of the goal. Add a server to be safe, or raise --seeds.");
    }
    if (found.verdicts().stream()
        .map(GoalCheck.Verdict::waiting)
        .anyMatch(waiting -> waiting != null && waiting.mayExceed(goal.waitSeconds()))) {
      notes.add(
          "The batch wait is within noise of its goal. Add a server to be safe, or raise --seeds.");
    }
    if (goal.survive()) {
      notes.add(
          "A lost site is sized for as absent in every hour. No spare server saves the calls that are"
              + " on it when it crashes, or that reach it in the seconds before that is noticed.");
    }
    if (!traffic.batch().isEmpty()) {
      notes.add(
          "Every site fits the widest batch job. The goal for their wait is on the mean of a whole"
              + " run, and --wait sets it.");
    }
    WorkloadNotes workload = scenario.workload().notes();
    notes.addAll(
        new RunNotes(
                workload.rows(), workload.skipped(), workload.assumptions(), workload.warnings())
            .sentences());
    return notes;
  }
}
