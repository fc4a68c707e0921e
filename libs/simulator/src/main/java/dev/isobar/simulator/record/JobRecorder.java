package dev.isobar.simulator.record;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.simulator.RunObserver;

/** Writes each job's row when it ends, with the energy that it was attributed. */
public final class JobRecorder implements RunObserver {
  private final JobsFile file;
  private final JobEnergy energy;

  public JobRecorder(JobsFile file, Federation federation) {
    this.file = file;
    this.energy = new JobEnergy(federation);
  }

  @Override
  public void changed(JobRecord job) {
    JobStatus status = job.status();
    if (status.state().isEnd()) {
      file.write(status, energy.ended(status));
    } else {
      energy.opened(status.stamp().serial());
    }
  }

  @Override
  public void jobStarted(int site, long time, long serial, long footprint, int gpus) {
    energy.started(site, time, serial, footprint, gpus);
  }

  @Override
  public void jobStopped(int site, long time, long serial) {
    energy.stopped(site, time, serial);
  }

  @Override
  public void siteChanged(int site, long time, double watts, int awakeServers, long used) {
    energy.drawChanged(site, time, watts);
  }

  @Override
  public void siteCrashed(int site, long time) {
    energy.crashed(site, time);
  }
}
