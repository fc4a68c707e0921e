package dev.isobar.study.compare;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.run.RunNotes;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.Round;
import dev.isobar.study.findings.RunSummary;
import dev.isobar.study.findings.TailHistogram;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The runs of one round, which any threads may play. Those that end early are kept until the last
 * has, and then idle on to the same moment, so that all are metered over one span.
 */
final class RoundRunner {
  private record Ended(Simulation simulation, TimelineSampler timeline) {}

  private final int setting;
  private final int replication;
  private final Scenario scenario;
  private final Replications replications;
  private final List<PolicyPair> policies;
  private final PolicyCatalog catalog;
  private final Map<Integer, Ended> ended = new TreeMap<>();

  RoundRunner(
      int setting,
      int replication,
      Replications replications,
      List<PolicyPair> policies,
      PolicyCatalog catalog) {
    this.setting = setting;
    this.replication = replication;
    this.scenario = replications.get(replication);
    this.replications = replications;
    this.policies = policies;
    this.catalog = catalog;
  }

  /** Runs one entry, and returns the round if that was the last. */
  Optional<Round> play(int entry) {
    TimelineSampler timeline =
        new TimelineSampler(
            scenario.federation(), replications.busyUntil(), replications.horizon());
    Simulation simulation =
        new Simulation(
            scenario.withPolicies(policies.get(entry)),
            catalog,
            replication == 0 ? timeline : RunObserver.NONE);
    simulation.run();
    synchronized (ended) {
      ended.put(entry, new Ended(simulation, timeline));
      if (ended.size() < policies.size()) {
        return Optional.empty();
      }
      Round round = finish(List.copyOf(ended.values()));
      ended.clear();
      return Optional.of(round);
    }
  }

  private Round finish(List<Ended> all) {
    Span measure = scenario.federation().rules().measure();
    long end =
        measure.clamp(all.stream().mapToLong(one -> one.simulation().now()).max().orElseThrow());
    double seconds = Time.toSeconds(end - measure.from());
    List<Result> results = new ArrayList<>();
    List<RunSummary> runs = new ArrayList<>();
    for (Ended one : all) {
      Result result = one.simulation().idleUntil(end);
      results.add(result);
      runs.add(
          new RunSummary(
              result.policy(),
              result.powerPolicy(),
              Metric.of(result),
              work(result, seconds),
              result.counters(),
              result.sites(),
              TailHistogram.of(one.simulation().tally().waits()),
              TailHistogram.of(one.simulation().tally().flows()),
              one.timeline().samples()));
    }
    Result first = results.get(0);
    return new Round(
        setting,
        replication,
        scenario.seed(),
        seconds,
        first.offeredLoad(),
        first.calls().offered(),
        first.batch().offered(),
        scenario.federation().sites().stream().map(Site::cores).toList(),
        sharedNotes(results),
        runs);
  }

  private double work(Result result, double seconds) {
    double work = 0;
    for (int index = 0; index < result.sites().size(); index++) {
      Site site = scenario.federation().site(index);
      work +=
          result.sites().get(index).coreUtilization()
              * site.cores()
              * site.effectiveSpeed()
              * seconds;
    }
    return work;
  }

  /** Those that hold whatever the policy. */
  private List<String> sharedNotes(List<Result> results) {
    List<List<String>> each =
        results.stream()
            .map(result -> RunNotes.of(result, scenario.workload().notes()).sentences())
            .toList();
    return each.get(0).stream()
        .filter(note -> each.stream().allMatch(one -> one.contains(note)))
        .toList();
  }
}
