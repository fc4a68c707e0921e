package dev.isobar.core.node;

import dev.isobar.core.field.LabelOf;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import java.util.Comparator;
import java.util.List;

/**
 * A node's servers and queue at one moment. Times are seconds of model time.
 *
 * @param servers the first 1,000
 * @param queued how many jobs are in the queue
 * @param queue the first 100 of them: calls, then batch jobs, each by how long they have waited
 *     here
 */
public record NodeState(double at, List<ServerState> servers, int queued, List<QueuedJob> queue) {
  static final int MAX_SERVERS = 1000;
  static final int MAX_QUEUED = 100;

  /** What a server is doing. */
  public enum Activity {
    BUSY,
    IDLE,
    WAKING,
    ASLEEP
  }

  /** One server, whose state is the label of an {@link Activity}. */
  public record ServerState(
      int index, @LabelOf(Activity.class) String state, double usedCores, int calls) {}

  /** One job in the queue. */
  public record QueuedJob(
      String id, @LabelOf(JobKind.class) String kind, double cores, double waitedSeconds) {}

  static NodeState of(long now, List<ServerState> servers, List<NodeJob> jobs) {
    List<NodeJob> queued =
        jobs.stream()
            .filter(job -> job.phase == NodeJob.Phase.QUEUED)
            .sorted(
                Comparator.<NodeJob, Boolean>comparing(job -> !job.call)
                    .thenComparingLong(job -> job.since))
            .toList();
    return new NodeState(
        Time.toSeconds(now),
        servers,
        queued.size(),
        queued.stream()
            .limit(MAX_QUEUED)
            .map(
                job ->
                    new QueuedJob(
                        job.ticket.id(),
                        Labels.of(job.ticket.kind()),
                        Cores.toCores(job.ticket.cores()),
                        Time.toSeconds(now - job.since)))
            .toList());
  }
}
