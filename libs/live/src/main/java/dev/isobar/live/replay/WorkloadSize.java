package dev.isobar.live.replay;

import dev.isobar.core.model.Job;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import java.util.function.Consumer;

/** How many jobs a workload has, and when the last arrives. */
public record WorkloadSize(long jobs, long lastArrival) {
  /** Reads the workload through, so that bad input is refused now and not hours into the run. */
  public static WorkloadSize of(Scenario scenario, Consumer<Job> eachJob) {
    return of(scenario.workload(), scenario.seed(), eachJob);
  }

  static WorkloadSize of(Workload workload, long seed, Consumer<Job> eachJob) {
    long count = 0;
    long lastArrival = 0;
    try (JobStream jobs = workload.open(seed)) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        count++;
        lastArrival = job.arrival();
        eachJob.accept(job);
      }
    }
    return new WorkloadSize(count, lastArrival);
  }
}
