package dev.isobar.core.result;

import dev.isobar.core.message.Consumption;
import dev.isobar.core.model.JobState;

/**
 * The figures of a {@link Result} that only add up, at a cost low enough to read them after each
 * decision. A job counts once it has ended. A rate that is not stated counts as 0.
 *
 * @param waitSeconds the sum of all waits
 * @param lostJobs that ended in any other way than by completing
 */
public record RunningTotals(
    double totalEnergyJoules,
    double carbonGrams,
    double cost,
    double waitSeconds,
    long lostJobs,
    double missedDeadlines) {

  private static final JobState[] STATES = JobState.values();

  /** With what the sites have used within the measured span. */
  public static RunningTotals of(Tally tally, Consumption sites) {
    long lost = 0;
    for (JobState state : STATES) {
      lost += state == JobState.COMPLETED ? 0 : tally.ended(state);
    }
    return new RunningTotals(
        sites.joules() + tally.sum(Sum.EXTERNAL_JOULES),
        sites.carbonGrams() + tally.sum(Sum.EXTERNAL_CARBON),
        sites.electricityCost() + tally.sum(Sum.COST),
        tally.setups.totalSeconds() + tally.batchWaits.totalSeconds(),
        lost,
        tally.sum(Sum.DEADLINES_MISSED));
  }
}
