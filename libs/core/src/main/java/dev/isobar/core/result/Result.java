package dev.isobar.core.result;

import java.util.List;
import java.util.Map;

/**
 * The figures of a run, live or simulated. Job figures cover the jobs that arrived within the
 * measured span; energy covers that span.
 *
 * @param energyJoules of the federation's own sites
 * @param cost execution, electricity and external clouds together
 * @param offeredLoad the work that arrived, over what all sites could have done meanwhile
 * @param rejections how many jobs were rejected, by reason
 * @param counters the policy's own
 */
public record Result(
    String scenario,
    String policy,
    String powerPolicy,
    long seed,
    Jobs jobs,
    double makespanSeconds,
    double energyJoules,
    double cost,
    long migrations,
    long messages,
    Spread waitSeconds,
    Spread flowSeconds,
    double meanBoundedSlowdown,
    Calls calls,
    Batch batch,
    Deadlines deadlines,
    double offeredLoad,
    double carbonGrams,
    double electricityCost,
    External external,
    List<SiteResult> sites,
    List<Share> origins,
    List<Share> groups,
    Map<String, Long> rejections,
    Map<String, Double> counters) {

  /** The other counts add up to {@code submitted}. */
  public record Jobs(
      long submitted,
      long completed,
      long cancelled,
      long rejected,
      long blocked,
      long dropped,
      long failed,
      long unfinished) {}

  /** The mean and the maximum are exact; percentiles are within 1%. */
  public record Spread(double mean, double p50, double p90, double p99, double max) {}

  /**
   * Shares are of the calls that have ended.
   *
   * @param worstOriginHourBlockedShare the worst hour of any one origin
   */
  public record Calls(
      long offered,
      Spread setupSeconds,
      double queuedShare,
      double blockedShare,
      double worstHourBlockedShare,
      double worstOriginHourBlockedShare,
      double meanRating,
      double meanMos) {}

  /** Of the batch jobs that have ended. */
  public record Batch(long offered, long completed, Spread waitSeconds, double queuedShare) {}

  /** A job misses its deadline unless it completes by then. */
  public record Deadlines(long stated, long missed, double missedShare) {}

  /** Work that overflowed to external clouds. */
  public record External(long jobs, double energyJoules, double cost) {}

  public record SiteResult(
      String name,
      long completed,
      double utilization,
      double energyJoules,
      double carbonGrams,
      double electricityCost) {}

  /**
   * The jobs of one origin or group.
   *
   * @param cost what its jobs were charged for running
   * @param makespanSeconds from its first arrival to its last end
   */
  public record Share(
      String name, long completed, double cost, double makespanSeconds, double meanFlowSeconds) {}
}
