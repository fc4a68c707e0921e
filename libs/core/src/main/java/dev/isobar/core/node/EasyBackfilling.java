package dev.isobar.core.node;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * EASY backfilling: a later job may start if, by the estimates, it does not delay the first in the
 * queue. Queued jobs are indexed by cores and GPUs, so a search does not grow with the queue's
 * length.
 */
final class EasyBackfilling implements QueueOrder {
  private record Width(int cores, int gpus) implements Comparable<Width> {
    static Width of(NodeJob job) {
      return new Width(job.wholeCores(), job.gpus());
    }

    @Override
    public int compareTo(Width other) {
      return cores != other.cores
          ? Integer.compare(cores, other.cores)
          : Integer.compare(gpus, other.gpus);
    }
  }

  private final Site site;
  private final Servers servers;
  private final SiteResources resources;
  private final BatchCores cores;
  private final TreeMap<Width, EstimateIndex> queuedByWidth = new TreeMap<>();
  private final TreeSet<NodeJob> runningByEnd =
      new TreeSet<>(
          Comparator.comparingDouble(EasyBackfilling::estimatedEnd)
              .thenComparingLong(NodeJob::serial));
  private long nextOrder;

  EasyBackfilling(Site site, Servers servers, SiteResources resources, BatchCores cores) {
    this.site = site;
    this.servers = servers;
    this.resources = resources;
    this.cores = cores;
  }

  @Override
  public void queued(NodeJob job) {
    queuedByWidth
        .computeIfAbsent(Width.of(job), width -> new EstimateIndex())
        .add(job, nextOrder++);
  }

  @Override
  public void leftQueue(NodeJob job) {
    Width width = Width.of(job);
    EstimateIndex index = requireNonNull(queuedByWidth.get(width));
    index.remove(job);
    if (index.isEmpty()) {
      queuedByWidth.remove(width);
    }
  }

  @Override
  public void started(NodeJob job) {
    runningByEnd.add(job);
  }

  @Override
  public void stopped(NodeJob job) {
    runningByEnd.remove(job);
  }

  @Override
  public @Nullable NodeJob next(NodeJob head, Predicate<NodeJob> fits) {
    if (fits.test(head)) {
      return head;
    }
    // Only cores and GPUs are reserved for the head, so nothing may pass one that waits for memory.
    return resources.suffice(head) ? backfill(head, fits) : null;
  }

  /** The oldest job that may start ahead of {@code head}, which must not fit. */
  private @Nullable NodeJob backfill(NodeJob head, Predicate<NodeJob> fits) {
    SortedMap<Width, EstimateIndex> narrowEnough =
        queuedByWidth.headMap(new Width(servers.freeWholeCores(), servers.gpus().free()), true);
    if (narrowEnough.isEmpty()) {
      return null;
    }
    Reservation reserved = reserve(head, cores.workClock());
    NodeJob oldest = null;
    long oldestOrder = Long.MAX_VALUE;
    for (Map.Entry<Width, EstimateIndex> width : narrowEnough.entrySet()) {
      EstimateIndex index = width.getValue();
      EstimateIndex.Entry found =
          index.firstWithin(reserved.spares(width.getKey()) ? Time.LIMIT : reserved.workUntil());
      if (found != null && found.order() < oldestOrder && fits.test(found.job())) {
        oldest = found.job();
        oldestOrder = found.order();
      }
    }
    return oldest;
  }

  /**
   * How much work a core does before the head can start, and the cores and GPUs that it then leaves
   * over.
   */
  private record Reservation(long workUntil, int spareCores, int spareGpus) {
    boolean spares(Width width) {
      return width.cores() <= spareCores && width.gpus() <= spareGpus;
    }
  }

  private Reservation reserve(NodeJob head, double workClock) {
    // Servers that are not awake are being woken for the head.
    int notAwake = site.servers() - servers.awake();
    int spareGpus = servers.gpus().free() + notAwake * site.gpusPerServer() - head.gpus();
    int spare = servers.freeWholeCores() + notAwake * site.coresPerServer() - head.wholeCores();
    double start = workClock;
    for (NodeJob job : runningByEnd) {
      if (spare >= 0 && spareGpus >= 0 && estimatedEnd(job) > start) {
        break;
      }
      spare += job.wholeCores();
      spareGpus += job.gpus();
      start = Math.max(start, estimatedEnd(job));
    }
    return new Reservation(Math.min(Time.LIMIT, Math.round(start - workClock)), spare, spareGpus);
  }

  private static double estimatedEnd(NodeJob job) {
    return job.startMark + job.ticket.estimate();
  }
}
