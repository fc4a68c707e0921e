package dev.isobar.simulator;

import dev.isobar.core.balancer.Decision;
import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.node.Node;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Tells two observers everything. */
record BothObservers(RunObserver first, RunObserver second) implements RunObserver {
  @Override
  public void changed(JobRecord job) {
    first.changed(job);
    second.changed(job);
  }

  @Override
  public void jobStarted(int site, long time, long serial, long footprint, int gpus) {
    first.jobStarted(site, time, serial, footprint, gpus);
    second.jobStarted(site, time, serial, footprint, gpus);
  }

  @Override
  public void jobStopped(int site, long time, long serial) {
    first.jobStopped(site, time, serial);
    second.jobStopped(site, time, serial);
  }

  @Override
  public void siteChanged(int site, long time, double watts, int awakeServers, long used) {
    first.siteChanged(site, time, watts, awakeServers, used);
    second.siteChanged(site, time, watts, awakeServers, used);
  }

  @Override
  public void siteCrashed(int site, long time) {
    first.siteCrashed(site, time);
    second.siteCrashed(site, time);
  }

  @Override
  public boolean wantsDecisions() {
    return first.wantsDecisions() || second.wantsDecisions();
  }

  @Override
  public void decided(Decision decision, IntFunction<@Nullable LoadReport> truth) {
    first.decided(decision, truth);
    second.decided(decision, truth);
  }

  @Override
  public long nextSampleTime() {
    return Math.min(first.nextSampleTime(), second.nextSampleTime());
  }

  @Override
  public void sample(long time, List<@Nullable Node> nodes) {
    for (RunObserver observer : List.of(first, second)) {
      if (observer.nextSampleTime() == time) {
        observer.sample(time, nodes);
      }
    }
  }

  @Override
  public void finished(long time, List<@Nullable Node> nodes) {
    first.finished(time, nodes);
    second.finished(time, nodes);
  }
}
