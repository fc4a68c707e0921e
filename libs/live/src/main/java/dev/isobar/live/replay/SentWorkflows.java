package dev.isobar.live.replay;

import static java.util.Objects.requireNonNull;

import dev.isobar.client.JobResponse;
import dev.isobar.client.Playback;
import dev.isobar.core.message.Precedence;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.Workflow;
import dev.isobar.core.workflow.CriticalPath;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a replayed job its place in its workflow. The broker's own count will not do: it is not
 * told a workflow's size, so it ends one whose next job has not arrived yet.
 */
final class SentWorkflows {
  private static final class Open {
    final long since;

    /** By id, the longest chain that ends with each job. */
    final Map<String, Long> paths = new HashMap<>();

    int ended;

    Open(long since) {
      this.since = since;
    }

    long pathBefore(Job job) {
      return job.options().after().keySet().stream()
          .mapToLong(id -> paths.getOrDefault(id, 0L))
          .max()
          .orElse(0);
    }
  }

  private final Playback playback;
  private final double highestSpeed;
  private final Map<String, Open> open = new HashMap<>();

  SentWorkflows(Playback playback, double highestSpeed) {
    this.playback = playback;
    this.highestSpeed = highestSpeed;
  }

  /** Takes the workload's jobs in order. */
  synchronized void sending(Job job) {
    Workflow stated = job.options().workflow();
    if (stated != null) {
      Open workflow = open.computeIfAbsent(stated.name(), name -> new Open(job.arrival()));
      workflow.paths.put(job.id(), CriticalPath.plus(workflow.pathBefore(job), job, highestSpeed));
    }
  }

  /**
   * To be called once for each job that has ended. Returns null for a job of no workflow.
   *
   * @param zero the broker's model time at the workload's time 0
   */
  synchronized @Nullable Precedence ended(Job job, JobResponse live, long zero) {
    Workflow stated = job.options().workflow();
    JobResponse.Dependencies waits = live.dependencies();
    if (stated == null || waits == null) {
      return null;
    }
    Open workflow = requireNonNull(open.get(stated.name()));
    boolean last = ++workflow.ended == stated.size();
    if (last) {
      open.remove(stated.name());
    }
    String awaited =
        job.options().after().keySet().stream()
            .filter(id -> playback.idOf(id).equals(waits.waitedFor()))
            .findAny()
            .orElse(null);
    Double seconds = waits.waitSeconds();
    long readyAt =
        seconds == null
            ? Time.UNSET
            : awaited == null ? job.arrival() : Time.ofSeconds(live.arrival() + seconds) - zero;
    long before = workflow.pathBefore(job);
    long path = CriticalPath.plus(before, job, highestSpeed);
    return new Precedence(stated.name(), workflow.since, before, path, 0, readyAt, awaited, last);
  }
}
