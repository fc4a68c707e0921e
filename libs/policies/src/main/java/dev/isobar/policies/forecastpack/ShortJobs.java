package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.RecentBySite;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Lets a batch job wait for the cores of short jobs that this balancer has placed, instead of
 * waking more servers. A run of short, wide jobs would otherwise spend more on waking than on work.
 */
final class ShortJobs {
  private final PolicyContext context;
  private final Consumer<JobView> retry;

  /** For each site, the cores that no job waits for yet, by when they should be free. */
  private final RecentBySite<NavigableMap<Long, Long>> freed;

  private final Map<Long, JobView> waiting = new HashMap<>();

  ShortJobs(PolicyContext context, Consumer<JobView> retry) {
    this.context = context;
    this.retry = retry;
    this.freed = new RecentBySite<>(cores -> cores.higherKey(context.now()) == null);
  }

  void placed(JobView job, Placer.Placement placement) {
    long waking = context.federation().site(placement.site()).power().wakeTime();
    expectEnd(
        job, placement.site(), context.now() + (placement.startsNow() ? 0 : waking), job.cores());
  }

  private void expectEnd(JobView job, int index, long start, long cores) {
    Site site = context.federation().site(index);
    double run = job.estimate() / site.effectiveSpeed();
    if (!job.call() && run < (double) patience(site)) {
      freedAt(index).merge(start + (long) run + Tuning.PERIOD, cores, Long::sum);
    }
  }

  /** Returns whether the job waits for cores of this site, in which case it is retried later. */
  boolean await(JobView job, int index) {
    Site site = context.federation().site(index);
    LoadReport report = context.report(index);
    long room =
        (report.awakeServers() + report.wakingServers()) * site.serverCapacity()
            - context.demand(index);
    if (room >= job.cores() || !mayWait(job) || !Resources.roomFor(context, job, index, 0)) {
      return false;
    }
    double waking = (double) site.power().wakeTime() + job.estimate() / site.effectiveSpeed();
    NavigableMap<Long, Long> soon = freedAt(index).headMap(job.readyAt() + patience(site), true);
    for (Map.Entry<Long, Long> next : soon.entrySet()) {
      long time = next.getKey();
      room += next.getValue();
      if (room >= job.cores() && Deadlines.met(job, (double) time + waking)) {
        soon.headMap(time, true).clear();
        expectEnd(job, index, time, job.cores());
        waiting.put(job.serial(), job);
        context.after(time - context.now(), () -> release(job, index));
        return true;
      }
    }
    return false;
  }

  /** Not a job that others wait for, or that a wait could send to a cloud. */
  private boolean mayWait(JobView job) {
    return !job.call()
        && job.workflow() == null
        && context.federation().rules().overflow().clouds().isEmpty();
  }

  void leave(JobView job) {
    waiting.remove(job.serial());
  }

  private void release(JobView job, int site) {
    // Its end is noted again where it is placed.
    expectEnd(job, site, context.now(), -job.cores());
    if (waiting.remove(job.serial(), job)) {
      retry.accept(job);
    }
  }

  private NavigableMap<Long, Long> freedAt(int site) {
    NavigableMap<Long, Long> cores = freed.getOrMake(site, TreeMap::new);
    cores.headMap(context.now(), true).clear();
    return cores;
  }

  private static long patience(Site site) {
    return Tuning.WAKE_TIMES_WAITED * site.power().wakeTime();
  }
}
