package dev.isobar.simulator.floor;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Time;

/** When the floor does a job's work. */
enum Timing {
  /** When the run did. */
  CALL,
  /** When the run did: a batch job with no deadline. */
  FIXED,
  /** At any time within its deadline. */
  DEFERRABLE;

  static Timing of(Job job) {
    if (job.kind() == JobKind.VOIP) {
      return CALL;
    }
    return job.options().deadline() == Time.UNSET ? FIXED : DEFERRABLE;
  }
}
