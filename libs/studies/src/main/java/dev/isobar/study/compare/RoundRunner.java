package dev.isobar.study.compare;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Tally;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.Simulation;
import dev.isobar.simulator.floor.FloorMeter;
import dev.isobar.simulator.run.RunNotes;
import dev.isobar.simulator.timeline.Timeline;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.Round;
import dev.isobar.study.findings.RunSummary;
import dev.isobar.study.findings.RunSummary.Sample;
import dev.isobar.study.findings.TailHistogram;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The runs of one round, which any threads may play. No run knows of another. */
final class RoundRunner {
  private record Ended(RunSummary summary, List<String> notes) {}

  private static final int MAX_SAMPLES = 320;

  private final int setting;
  private final int replication;
  private final Scenario scenario;
  private final Federation federation;
  private final List<PolicyPair> policies;
  private final PolicyCatalog catalog;
  private final Map<Integer, Ended> ended = new TreeMap<>();

  RoundRunner(int setting, int replication, PreparedSetting prepared, PolicyCatalog catalog) {
    this.setting = setting;
    this.replication = replication;
    this.scenario = prepared.scenario().withSeed(prepared.scenario().seed() + replication);
    this.federation = scenario.federation();
    this.policies = prepared.policies();
    this.catalog = catalog;
  }

  /** Runs one entry, and returns the round if that was the last. */
  Optional<Round> play(int entry) {
    Ended run = simulate(policies.get(entry));
    synchronized (ended) {
      ended.put(entry, run);
      return ended.size() < policies.size()
          ? Optional.empty()
          : Optional.of(round(List.copyOf(ended.values())));
    }
  }

  private Ended simulate(PolicyPair pair) {
    Timeline timeline = replication == 0 ? Timeline.ofTotals(federation, MAX_SAMPLES) : null;
    FloorMeter meter = new FloorMeter(federation);
    Simulation simulation =
        new Simulation(
            scenario.withPolicies(pair), catalog, timeline == null ? meter : timeline.and(meter));
    Result result = simulation.run();
    Tally.Saved totals = simulation.tally().save();
    Span measure = federation.rules().measure();
    return new Ended(
        new RunSummary(
            result.policy(),
            result.powerPolicy(),
            result.jobs().submitted(),
            result.calls().offered(),
            result.offeredLoad(),
            Time.toSeconds(measure.clamp(simulation.now()) - measure.from()),
            Metric.of(result, meter.floor(result), federation),
            Metric.unknownIn(result),
            result.counters(),
            result.sites(),
            TailHistogram.of(totals.batchWaits()),
            TailHistogram.of(totals.setups()),
            TailHistogram.of(totals.flows()),
            timeline == null ? List.of() : samples(timeline)),
        RunNotes.of(result, scenario).sentences());
  }

  private List<Sample> samples(Timeline timeline) {
    double cores = federation.sites().stream().mapToDouble(Site::cores).sum();
    return timeline.totals().stream()
        .map(
            row ->
                new Sample(
                    Time.toSeconds(row.from()),
                    row.watts(),
                    row.busyCores() / cores,
                    row.waitingJobs()))
        .toList();
  }

  /** Its notes are those that hold whatever the policy. */
  private Round round(List<Ended> runs) {
    return new Round(
        setting,
        replication,
        scenario.seed(),
        federation.sites().stream().map(Site::cores).toList(),
        runs.get(0).notes().stream()
            .filter(note -> runs.stream().allMatch(run -> run.notes().contains(note)))
            .toList(),
        runs.stream().map(Ended::summary).toList());
  }
}
