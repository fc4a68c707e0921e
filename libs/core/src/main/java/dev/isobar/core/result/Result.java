package dev.isobar.core.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a run, live or simulated. Job figures cover the jobs that arrived within the
 * measured span; energy covers that span.
 *
 * @param energyJoules of the federation's own sites
 * @param totalEnergyJoules of the sites and the external clouds
 * @param carbonGrams of the sites and the external clouds
 * @param transfers null if no link has a bandwidth
 * @param work null for a ledger that was begun without this account
 * @param unknown why {@code carbonGrams}, {@code electricityCost} or {@code cost} is null
 * @param workflows null if no job of a workflow has ended
 * @param bindingResource the resource that {@code offeredLoad} is of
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
    @Nullable Work work,
    double makespanSeconds,
    double energyJoules,
    double totalEnergyJoules,
    @Nullable Double cost,
    long migrations,
    long messages,
    Spread waitSeconds,
    Spread flowSeconds,
    double meanBoundedSlowdown,
    Calls calls,
    Batch batch,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Workflows workflows,
    Deadlines deadlines,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Transfers transfers,
    double offeredLoad,
    String bindingResource,
    @Nullable Double carbonGrams,
    @Nullable Double electricityCost,
    Map<String, String> unknown,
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

  /** Some jobs, and their work in seconds of a speed-1 core. */
  public record Amount(long jobs, double coreSeconds) {}

  /**
   * What became of the work. {@code done}, {@code lost} and {@code left} add up to {@code
   * submitted}.
   *
   * @param lost of jobs that ended without completing
   * @param left not done when the measured span ended. A job that ran across that moment is left,
   *     and its work is split by time
   * @param overdue the part of {@code left} that would have been done if no job had waited
   * @param wastedCoreSeconds what the sites ran, in the whole run, that is part of no completed
   *     job; null while jobs are open
   * @param servedJobShare done, over done, lost and overdue
   */
  public record Work(
      Amount submitted,
      Amount done,
      Amount lost,
      Amount left,
      Amount overdue,
      @Nullable Double wastedCoreSeconds,
      double servedJobShare,
      double servedWorkShare) {}

  /** The mean and the maximum are exact; percentiles are within 1%. */
  public record Spread(double mean, double p50, double p90, double p99, double max) {}

  /**
   * Shares are of the calls that have ended.
   *
   * @param expired completed because their lease ran out, and not by a hang-up
   * @param lostShare blocked, or dropped after they had started; null if a ledger did not count it
   * @param worstOriginHourBlockedShare the worst hour of any one origin
   * @param meanRating like {@code meanMos}, of the calls whose codec has E-model values; null if
   *     calls started and none has
   */
  public record Calls(
      long offered,
      long started,
      long expired,
      Spread setupSeconds,
      double queuedShare,
      double blockedShare,
      @Nullable Double lostShare,
      double worstHourBlockedShare,
      double worstOriginHourBlockedShare,
      @Nullable Double meanRating,
      @Nullable Double meanMos) {}

  /**
   * Of the batch jobs that have ended.
   *
   * @param servedJobShare as in {@link Work}, with every unfinished job counted against it
   */
  public record Batch(
      long offered,
      long started,
      long completed,
      Spread waitSeconds,
      double queuedShare,
      @Nullable Double servedJobShare,
      @Nullable Double servedWorkShare) {}

  /**
   * The workflows whose jobs have all ended. A mean or a spread of nothing is null.
   *
   * @param completed those whose jobs all completed, which alone have a makespan
   * @param dependencyWaitSeconds of each job with an {@code after}, from its arrival until those
   *     jobs had completed
   * @param each the first 10,000 to end
   */
  public record Workflows(
      long ended,
      long completed,
      @Nullable Spread makespanSeconds,
      @Nullable Double meanMakespanOverCriticalPath,
      @Nullable Spread dependencyWaitSeconds,
      List<WorkflowResult> each) {}

  /**
   * One workflow.
   *
   * @param makespanSeconds from its first arrival to its last end; null unless all its jobs
   *     completed
   * @param criticalPathSeconds its longest chain of durations, on the fastest site or cloud
   */
  public record WorkflowResult(
      String name,
      long jobs,
      long completed,
      double arrival,
      @Nullable Double makespanSeconds,
      double criticalPathSeconds,
      @Nullable Double makespanOverCriticalPath) {}

  /** A job misses its deadline unless it completes by then. */
  public record Deadlines(long stated, long missed, double missedShare) {}

  /**
   * The ended jobs that waited for inputs, or for their memory after a migration.
   *
   * @param megabytes what had fully arrived
   * @param seconds how long each of these jobs waited in all
   */
  public record Transfers(long jobs, double megabytes, Spread seconds) {}

  /** Work that overflowed to external clouds. */
  public record External(
      long jobs, double energyJoules, @Nullable Double carbonGrams, double cost) {}

  /**
   * One site. {@code utilization} is of its {@code bindingResource}, and {@code gpuUtilization} is
   * null if it has no GPUs.
   */
  public record SiteResult(
      String name,
      long completed,
      double utilization,
      String bindingResource,
      double coreUtilization,
      @Nullable Double gpuUtilization,
      double energyJoules,
      @Nullable Double carbonGrams,
      @Nullable Double electricityCost) {}

  /**
   * The jobs of one origin or group.
   *
   * @param cost what its jobs were charged for running
   * @param makespanSeconds from its first arrival to its last end
   */
  public record Share(
      String name, long completed, double cost, double makespanSeconds, double meanFlowSeconds) {}
}
