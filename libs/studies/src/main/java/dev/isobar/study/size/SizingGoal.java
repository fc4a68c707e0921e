package dev.isobar.study.size;

import org.jspecify.annotations.Nullable;

/**
 * What is asked.
 *
 * @param blocked the share of its calls that an origin may lose in an hour
 * @param waitSeconds how long the batch jobs of an origin may wait on average
 * @param runs the most to check a sizing by; null for as many as the budgets allow
 */
record SizingGoal(double blocked, double waitSeconds, boolean survive, @Nullable Integer runs) {
  /**
   * A tenth of the mean job, in whole minutes. A looser goal lets a workload of a few days pass on
   * sites that are full throughout, whose queues would grow without end in a longer one.
   */
  static double usualWaitSeconds(BatchWork batch) {
    return 60 * Math.max(1, Math.rint(batch.meanSeconds() / 10 / 60));
  }
}
