package dev.isobar.study.papers;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.balancer.Decision;
import dev.isobar.core.broker.JobRecord;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.RunObserver;
import dev.isobar.simulator.Simulation;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges cam-sage's negotiations by the sites' true state, which the policy cannot see. A job in an
 * overload was relieved if it then started without queueing. It was relievable if it was, or if a
 * willing site under 90% load had room for it when the policy gave up.
 */
final class OverloadRelief implements RunObserver {
  record Outcome(Result result, long relieved, long relievable, double longestSeconds) {
    double percentRelieved() {
      return 100.0 * relieved / relievable;
    }
  }

  private record Reservation(int site, long cores) {}

  private static final String UNWILLING = "private";
  private static final double BUSY = 0.9;

  private final Federation federation;
  private final Map<Long, JobStatus> open = new HashMap<>();

  /** Room that is reserved to jobs on their way, so that one free core relieves only one job. */
  private final Map<Long, Reservation> reserved = new HashMap<>();

  /** For each job of an overload, whether there was room for it. */
  private final Map<Long, Boolean> overloaded = new HashMap<>();

  private long relieved;
  private long relievable;
  private long longest;

  private OverloadRelief(Federation federation) {
    this.federation = federation;
  }

  static Outcome measure(Scenario scenario) {
    OverloadRelief observer = new OverloadRelief(scenario.federation());
    Result result = new Simulation(scenario, ExperimentRunner.CATALOG, observer).run();
    return new Outcome(
        result, observer.relieved, observer.relievable, Time.toSeconds(observer.longest));
  }

  @Override
  public boolean wantsDecisions() {
    return true;
  }

  @Override
  public void decided(Decision decision, IntFunction<@Nullable LoadReport> truth) {
    JobStatus job = requireNonNull(open.get(decision.serial()));
    int site = decision.site();
    if (decision.note().startsWith("overload")) {
      int helper =
          IntStream.concat(IntStream.of(site), IntStream.range(0, federation.size()))
              .filter(other -> couldHelp(job, other, requireNonNull(truth.apply(other))))
              .findFirst()
              .orElse(-1);
      overloaded.put(decision.serial(), helper >= 0);
      longest = Math.max(longest, decision.at() - job.job().arrival());
      site = helper >= 0 ? helper : site;
    }
    reserved.put(decision.serial(), new Reservation(site, job.job().cores()));
  }

  @Override
  public void changed(JobRecord record) {
    JobStatus job = record.status();
    long serial = job.stamp().serial();
    open.put(serial, job);
    if (job.state() != JobState.ACCEPTED) {
      reserved.remove(serial);
      Boolean hadRoom = overloaded.remove(serial);
      if (hadRoom != null) {
        boolean started = job.state() != JobState.QUEUED;
        relieved += started ? 1 : 0;
        relievable += started || hadRoom ? 1 : 0;
      }
      open.remove(serial);
    }
  }

  private boolean couldHelp(JobStatus job, int index, LoadReport load) {
    Site site = federation.site(index);
    long demand =
        load.demand()
            + reserved.values().stream()
                .filter(reservation -> reservation.site() == index)
                .mapToLong(Reservation::cores)
                .sum();
    return (index == job.home() || !site.features().contains(UNWILLING))
        && federation.canRun(job.job(), job.home(), index)
        && load.demand() < BUSY * site.capacity()
        && demand + job.job().cores() <= site.capacity();
  }
}
