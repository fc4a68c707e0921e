package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;

/** The time by which the policy plans to have a job done. */
final class Deadlines {
  private Deadlines() {}

  /** A slot before its deadline, for delays that no plan foresees; never, if it has none. */
  static long aim(JobView job) {
    long deadline = job.options().deadline();
    return deadline == Time.UNSET ? Time.NEVER : job.arrival() + deadline - Tuning.SLOT;
  }

  static boolean met(JobView job, double end) {
    return end <= (double) aim(job);
  }
}
