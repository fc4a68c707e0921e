package dev.isobar.core.broker;

import dev.isobar.core.model.After;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Time;
import dev.isobar.core.workflow.JobGraph;

/**
 * The longest chain of estimates and mean transfer times from the start of a job to the end of its
 * workflow. Policies see it, so it uses neither true durations nor jobs that have not been
 * submitted.
 */
final class UpwardRank {
  /**
   * What a megabyte's transfer is worth in microseconds of work at speed 1, over all pairs of
   * sites.
   */
  private final double workPerMegabyte;

  UpwardRank(Federation federation) {
    Network network = federation.network();
    double pairs = federation.size() * (federation.size() - 1.0) / 2;
    double secondsPerMegabit =
        Math.max(0, pairs - network.links().size()) / network.defaultBandwidth();
    for (Network.Link link : network.links()) {
      secondsPerMegabit += 1 / link.bandwidth();
    }
    workPerMegabyte =
        pairs == 0
            ? 0
            : secondsPerMegabit / pairs * Byte.SIZE * Time.SECOND * federation.meanSpeed();
  }

  /** By position, in microseconds at speed 1. Parents must come before their children. */
  long[] of(JobGraph jobs) {
    long[] ranks = new long[jobs.size()];
    for (int position = jobs.size() - 1; position >= 0; position--) {
      ranks[position] = Time.plus(ranks[position], jobs.job(position).estimate());
      After after = jobs.job(position).options().parents();
      for (int index = 0; index < jobs.parentCount(position); index++) {
        int parent = jobs.parent(position, index);
        if (parent != JobGraph.OUTSIDE) {
          long transfer = Math.round(after.megabytes(index) * workPerMegabyte);
          ranks[parent] = Math.max(ranks[parent], Time.plus(ranks[position], transfer));
        }
      }
    }
    return ranks;
  }
}
