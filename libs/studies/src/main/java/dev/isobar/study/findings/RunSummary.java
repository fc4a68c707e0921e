package dev.isobar.study.findings;

import dev.isobar.core.result.Result;
import java.util.List;
import java.util.Map;

/**
 * What is kept of one simulation.
 *
 * @param unknown the figures that it could not know, each with the reason
 * @param counters the policy's own
 * @param timeline empty except on the first seed
 */
public record RunSummary(
    String policy,
    String powerPolicy,
    long jobs,
    long calls,
    double offeredLoad,
    double meteredSeconds,
    Map<Metric, Double> figures,
    Map<Metric, String> unknown,
    Map<String, Double> counters,
    List<Result.SiteResult> sites,
    TailHistogram batchWaits,
    TailHistogram setups,
    TailHistogram flows,
    List<Sample> timeline) {

  /** The whole federation's means over the interval that starts at {@code seconds}. */
  public record Sample(double seconds, double watts, double busyShare, double waitingJobs) {}
}
