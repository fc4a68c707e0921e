package dev.isobar.core.broker;

import dev.isobar.core.model.Time;
import dev.isobar.core.workflow.JobGraph;

/**
 * The longest chain of estimates from the start of a job to the end of its workflow. Policies see
 * it, so it uses neither true durations nor jobs that have not been submitted.
 */
final class UpwardRank {
  private UpwardRank() {}

  /** By position, in microseconds at speed 1. Parents must come before their children. */
  static long[] of(JobGraph jobs) {
    long[] ranks = new long[jobs.size()];
    for (int position = jobs.size() - 1; position >= 0; position--) {
      ranks[position] = Time.plus(ranks[position], jobs.job(position).estimate());
      for (int index = 0; index < jobs.parentCount(position); index++) {
        int parent = jobs.parent(position, index);
        if (parent != JobGraph.OUTSIDE) {
          ranks[parent] = Math.max(ranks[parent], ranks[position]);
        }
      }
    }
    return ranks;
  }
}
