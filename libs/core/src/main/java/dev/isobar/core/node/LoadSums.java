package dev.isobar.core.node;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;

/** Running sums over a site's jobs, for its load reports. Uses estimates only, never durations. */
final class LoadSums {
  private int jobs;
  private int runningJobs;
  private int fetchingJobs;
  private int calls;
  private long demand;
  private long callDemand;
  private long gpuDemand;
  private long runningBatchDemand;
  private double estimatedWork;
  private double startMarks;

  void add(NodeJob job) {
    count(job, 1);
  }

  void started(NodeJob job) {
    countRunning(job, 1);
  }

  /** A running batch job loses this much work to a pause. */
  void paused(NodeJob job, double work) {
    startMarks += work * job.footprint;
  }

  void remove(NodeJob job) {
    count(job, -1);
    if (job.phase == NodeJob.Phase.RUNNING) {
      countRunning(job, -1);
    }
    if (demand == callDemand) {
      // Clears rounding errors whenever the true sums are known to be 0.
      estimatedWork = 0;
      startMarks = 0;
    }
  }

  LoadReport report(int site, long now, Servers servers, double workClock, boolean accepting) {
    double done = Time.toSeconds(Cores.toCores(workClock * runningBatchDemand - startMarks));
    return new LoadReport(
        site,
        now,
        servers.taken(),
        demand,
        callDemand,
        calls,
        Math.max(0, estimatedWork - done),
        runningJobs,
        jobs - runningJobs - fetchingJobs,
        servers.awake(),
        servers.waking(),
        servers.busy(),
        accepting,
        gpuDemand);
  }

  private void count(NodeJob job, int sign) {
    jobs += sign;
    fetchingJobs += job.phase == NodeJob.Phase.FETCHING ? sign : 0;
    demand += sign * job.footprint;
    if (job.call) {
      calls += sign;
      callDemand += sign * job.footprint;
    } else {
      estimatedWork += sign * job.work;
      gpuDemand += (long) sign * job.gpus();
    }
  }

  private void countRunning(NodeJob job, int sign) {
    runningJobs += sign;
    if (!job.call) {
      runningBatchDemand += sign * job.footprint;
      startMarks += sign * job.startMark * job.footprint;
    }
  }
}
