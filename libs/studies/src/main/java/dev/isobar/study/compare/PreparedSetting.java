package dev.isobar.study.compare;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.StatedRates;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.Metric.Needs;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One setting of a study, with what can be known of it before any run.
 *
 * @param holds what its measured jobs include on the first seed
 * @param fingerprint of what may have come from other files: the sites, and the first seed's jobs
 */
record PreparedSetting(
    Scenario scenario, List<PolicyPair> policies, Set<Needs> holds, String fingerprint) {

  /** Reads the workload through once. */
  static PreparedSetting of(Scenario scenario, List<PolicyPair> policies) {
    Span measure = scenario.federation().rules().measure();
    Fingerprint fingerprint = new Fingerprint();
    scenario.federation().sites().forEach(fingerprint::add);
    Set<Needs> holds = EnumSet.of(Needs.NOTHING);
    try (JobStream jobs = scenario.workload().open(scenario.seed())) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        fingerprint.addJob(job);
        if (measure.contains(job.arrival())) {
          holds.add(job.kind() == JobKind.VOIP ? Needs.CALLS : Needs.BATCH_JOBS);
          if (job.options().inWorkflow()) {
            holds.add(Needs.WORKFLOWS);
          }
          if (job.options().deadline() != Time.UNSET) {
            holds.add(Needs.DEADLINES);
          }
        }
      }
    }
    return new PreparedSetting(scenario, policies, holds, fingerprint.hex());
  }

  /** The figures that no setting's workload has, or that some setting's sites cannot give. */
  static Map<Metric, String> unavailable(List<PreparedSetting> settings) {
    Map<Metric, String> reasons = new EnumMap<>(Metric.class);
    for (Metric metric : Metric.values()) {
      if (settings.stream().noneMatch(setting -> setting.holds.contains(metric.needs()))) {
        reasons.put(metric, "the workload has no " + Labels.of(metric.needs()).replace('-', ' '));
      }
    }
    for (PreparedSetting setting : settings) {
      StatedRates.missingCarbon(setting.scenario.federation())
          .ifPresent(
              reason ->
                  Stream.of(Metric.values())
                      .filter(Metric::ofCarbon)
                      .forEach(metric -> reasons.putIfAbsent(metric, reason)));
      StatedRates.missingCost(setting.scenario.federation())
          .ifPresent(reason -> reasons.putIfAbsent(Metric.COST, reason));
      for (Site site : setting.scenario.federation().sites()) {
        if (site.queue() == QueueDiscipline.TIME_SHARED
            && setting.holds.contains(Needs.BATCH_JOBS)) {
          String reason =
              "site %s is time-shared, so it starts every job at once however full it is; use flow or slowdown"
                  .formatted(site.name());
          List.of(Metric.WAIT, Metric.WAIT_P99, Metric.BATCH_WAIT, Metric.BATCH_WAIT_P99)
              .forEach(metric -> reasons.putIfAbsent(metric, reason));
        }
      }
    }
    return reasons;
  }

  /** What a reader must know of how the runs were repeated and metered. */
  String method(int seeds) {
    String span =
        scenario.federation().rules().measure().to() == Time.NEVER
            ? "Each run is metered until its own last job ends; set measure.to for one span."
            : "All runs are metered over the scenario's measured span.";
    if (seeds == 1) {
      return span + " One run gives no interval: use --seeds 5 or more.";
    }
    return scenario.workload().variesWithSeed()
        ? span
        : span
            + " Every run plays the same fixed jobs, so intervals show only the chance in policies"
            + " and faults, and nothing of other workloads.";
  }
}
