package dev.isobar.study.findings;

import dev.isobar.core.result.Result;
import java.util.List;
import java.util.Map;

/**
 * What is kept of one simulation.
 *
 * @param work done within the metered span, in seconds of a speed-1 core
 * @param counters the policy's own
 * @param timeline empty except in the first replication
 */
public record RunSummary(
    String policy,
    String powerPolicy,
    Map<Metric, Double> figures,
    double work,
    Map<String, Double> counters,
    List<Result.SiteResult> sites,
    TailHistogram waits,
    TailHistogram flows,
    List<Sample> timeline) {

  /** The whole federation at one moment. */
  public record Sample(double seconds, double watts, double busyShare, long queuedJobs) {}
}
