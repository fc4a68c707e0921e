package dev.isobar.core.node;

import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Chooses the servers to empty, by moving their running batch jobs to a site's other awake servers.
 * Those with the fewest cores to pause go first. Uses estimates only, never durations.
 */
final class Consolidation {
  /** A server, and every job that has cores or GPUs on it. */
  record Source(int server, List<NodeJob> jobs) {
    int pausedCores() {
      return jobs.stream().mapToInt(NodeJob::wholeCores).sum();
    }
  }

  private final Site site;
  private final long now;
  private final double workClock;
  private final long pause;

  Consolidation(Site site, long now, double workClock, long pause) {
    this.site = site;
    this.now = now;
    this.workClock = workClock;
    this.pause = pause;
  }

  /** The servers that run any of these batch jobs, in the order in which to try them. */
  static List<Source> sources(List<NodeJob> jobs, Gpus gpus) {
    Map<Integer, Source> sources = new TreeMap<>(Comparator.reverseOrder());
    for (NodeJob job : jobs) {
      if (job.phase == NodeJob.Phase.RUNNING && !job.call) {
        Set<Integer> servers = new HashSet<>(gpus.serversOf(job));
        job.forEachServer((server, cores) -> servers.add(server));
        for (int server : servers) {
          sources
              .computeIfAbsent(server, key -> new Source(key, new ArrayList<>()))
              .jobs()
              .add(job);
        }
      }
    }
    return sources.values().stream().sorted(Comparator.comparingInt(Source::pausedCores)).toList();
  }

  /**
   * Whether all its jobs may move, and it would sleep for longer than their pause takes up servers.
   */
  boolean worthEmptying(Source source) {
    double longest = 0;
    for (NodeJob job : source.jobs()) {
      if (job.runsCode || job.pausedUntil >= now || pauseMissesDeadline(job)) {
        return false;
      }
      longest = Math.max(longest, timeLeft(job));
    }
    return longest > pause * (1 + (double) source.pausedCores() / site.coresPerServer());
  }

  private boolean pauseMissesDeadline(NodeJob job) {
    long deadline = job.options.deadline();
    double slack = job.ticket.job().arrival() + deadline - now - timeLeft(job);
    return deadline != Time.UNSET && slack >= 0 && slack < pause;
  }

  /** A job that has overrun its estimate is expected to do so by as much again. */
  private double timeLeft(NodeJob job) {
    return Math.abs(job.startMark + job.ticket.estimate() - workClock) / site.effectiveSpeed();
  }
}
