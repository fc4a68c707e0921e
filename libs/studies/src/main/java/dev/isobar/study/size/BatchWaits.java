package dev.isobar.study.size;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Outcome;
import dev.isobar.simulator.RunObserver;

/** Adds up how long the measured batch jobs of each origin waited in one run. */
final class BatchWaits implements RunObserver {
  private final Federation federation;
  private final long[] jobs;
  private final double[] seconds;

  BatchWaits(Federation federation) {
    this.federation = federation;
    this.jobs = new long[federation.size()];
    this.seconds = new double[federation.size()];
  }

  @Override
  public void changed(JobRecord record) {
    JobStatus status = record.status();
    if (status.state().isEnd()
        && status.job().kind() == JobKind.BATCH
        && status.progress().started()
        && federation.rules().measure().contains(status.job().arrival())) {
      jobs[status.home()]++;
      seconds[status.home()] += Time.toSeconds(waited(status.outcome()));
    }
  }

  void addTo(PeriodMeans waits) {
    for (int origin = 0; origin < jobs.length; origin++) {
      if (jobs[origin] > 0) {
        waits.add(origin, SizingSample.POOLED, seconds[origin], jobs[origin]);
      }
    }
  }

  /** A time-shared site starts every job at once, however full, so there the time lost counts. */
  private long waited(Outcome job) {
    if (job.site() < 0
        || job.site() >= federation.size()
        || federation.site(job.site()).queue() != QueueDiscipline.TIME_SHARED) {
      return job.waitTime();
    }
    long alone =
        (long) Math.ceil(job.job().duration() / federation.site(job.site()).effectiveSpeed());
    return Math.max(job.waitTime(), job.flow() - alone - job.progress().transfersOrNone().time());
  }
}
