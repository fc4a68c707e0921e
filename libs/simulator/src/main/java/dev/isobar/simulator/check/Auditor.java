package dev.isobar.simulator.check;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.node.Node;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a run as it goes, from its own record of the jobs. */
final class Auditor implements RunObserver {
  private static final long SAMPLE_INTERVAL = 1_700 * Time.MILLISECOND;

  /** Times are rounded to microseconds, and a call's share of a core to millionths. */
  private static final double WORK_TOLERANCE = 1e-4;

  private final Scenario scenario;
  private final Federation federation;
  private final Map<Long, JobStatus> latest = new LinkedHashMap<>();
  private final TransferAudit transfers;
  private long nextSample;
  private long end;

  Auditor(Scenario scenario) {
    this.scenario = scenario;
    this.federation = scenario.federation();
    this.transfers = new TransferAudit(federation);
  }

  @Override
  public void changed(JobRecord record) {
    JobStatus now = record.status();
    String id = now.job().id();
    transfers.changed(now);
    JobStatus before = latest.put(now.stamp().serial(), now);
    if (before != null) {
      Violation.unless(
          !before.state().isEnd(), "job %s changed after it was %s", id, before.state());
      Violation.unless(
          !before.stamp().after(now.stamp()),
          "job %s went back from %s to %s",
          id,
          before.stamp(),
          now.stamp());
    }
    if (now.site() >= 0 && now.site() < federation.size()) {
      Violation.unless(
          federation.canRun(now.job(), now.home(), now.site()),
          "job %s is on a site that cannot run it",
          id);
      Violation.unless(
          now.state() != JobState.COMPLETED
              || Math.abs(now.progress().done() - now.length()) < Time.MILLISECOND,
          "job %s completed with %d of %d us done",
          id,
          now.progress().done(),
          now.length());
    }
  }

  @Override
  public void jobStarted(int site, long time, long serial, long footprint, int gpus) {
    transfers.switched(serial, site, time, true);
  }

  @Override
  public void jobStopped(int site, long time, long serial) {
    transfers.switched(serial, site, time, false);
  }

  @Override
  public long nextSampleTime() {
    return nextSample;
  }

  @Override
  public void sample(long time, List<@Nullable Node> nodes) {
    nextSample = time + Math.max(SAMPLE_INTERVAL, time / 100);
    Set<FencingToken> attemptsHeld = new HashSet<>();
    for (int index = 0; index < nodes.size(); index++) {
      Node node = nodes.get(index);
      if (node == null) {
        continue;
      }
      Site site = federation.site(index);
      LoadReport load = node.load();
      Violation.unless(
          load.used() >= 0
              && load.used() <= load.awakeServers() * site.serverCapacity()
              && load.awakeServers() <= site.servers(),
          "%s exceeds its cores: %s",
          site.name(),
          load);
      long heldDemand = 0;
      for (FencingToken stamp : node.holds()) {
        Job job = requireNonNull(latest.get(stamp.serial())).job();
        Violation.unless(
            attemptsHeld.add(stamp.endOfAttempt()),
            "two nodes hold one attempt of job %s",
            job.id());
        heldDemand += site.footprint(job.kind(), job.cores());
      }
      Violation.unless(
          load.used() <= load.demand() && load.demand() <= heldDemand,
          "%s counts cores of no job: %s",
          site.name(),
          load);
    }
  }

  @Override
  public void finished(long time, List<@Nullable Node> nodes) {
    end = time;
    sample(time, nodes);
    for (Node node : nodes) {
      Violation.unless(node != null && node.holds().isEmpty(), "a node did not drain");
    }
  }

  void checkResult(Result result) {
    long sent = 0;
    try (JobStream jobs = scenario.workload().open(scenario.seed())) {
      while (jobs.next() != null) {
        sent++;
      }
    }
    for (JobStatus job : latest.values()) {
      Violation.unless(
          job.state().isEnd(), "job %s never ended: it is %s", job.job().id(), job.state());
    }
    Result.Jobs counted = result.jobs();
    Violation.unless(
        latest.size() == sent && counted.submitted() == sent && counted.unfinished() == 0,
        "%d jobs were sent, %d ended, and the result says %s",
        sent,
        latest.size(),
        counted);
    checkEnergy(result);
    transfers.check(result, !scenario.faults().isEmpty());
    if (scenario.faults().isEmpty()) {
      Violation.unless(
          counted.dropped() + counted.failed() == 0, "jobs were lost with no fault: %s", counted);
      checkWork(result);
    }
  }

  private void checkEnergy(Result result) {
    double seconds = Time.toSeconds(end);
    for (int index = 0; index < federation.size(); index++) {
      Site site = federation.site(index);
      double peak =
          Math.max(
              site.serverWatts(site.serverCapacity(), site.gpusPerServer()),
              site.wakingServerWatts());
      double most = (site.overheadWatts() + site.servers() * peak) * seconds;
      // A crashed node draws nothing.
      double least =
          scenario.faults().isEmpty()
              ? (site.overheadWatts() + site.servers() * site.sleepingServerWatts()) * seconds
              : 0;
      double joules = result.sites().get(index).energyJoules();
      Violation.unless(
          joules >= least * (1 - 1e-9) && joules <= most * (1 + 1e-9),
          "%s used %f J, outside all-off %f J and all-peak %f J",
          site.name(),
          joules,
          least,
          most);
    }
  }

  /** The cores did just the work that the completed jobs brought: none twice, none skipped. */
  private void checkWork(Result result) {
    double brought = 0;
    for (JobStatus job : latest.values()) {
      if (job.state() == JobState.COMPLETED && job.site() < federation.size()) {
        brought += Time.toSeconds(job.length()) * Cores.toCores(job.job().cores());
      }
    }
    double done = 0;
    for (int index = 0; index < federation.size(); index++) {
      Site site = federation.site(index);
      done +=
          result.sites().get(index).coreUtilization()
              * site.cores()
              * site.effectiveSpeed()
              * Time.toSeconds(end);
    }
    // A job that overflows while it is being moved may start on a site before it is stopped there.
    boolean mayRunTwice = result.external().jobs() > 0;
    double excess = (done - brought) / (brought + 1);
    Violation.unless(
        excess >= -WORK_TOLERANCE && (mayRunTwice || excess <= WORK_TOLERANCE),
        "the cores did %f s of work for jobs of %f s",
        done,
        brought);
  }
}
