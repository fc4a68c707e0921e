package dev.isobar.simulator.check;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Input;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Checks that no job started before its data could have arrived, and that no link carried more than
 * its bandwidth. It works out each job's inputs itself, and does not trust the job's ticket.
 */
final class TransferAudit {
  /** Data that crossed a link at some time between two moments. */
  private record Crossing(String job, long from, long to, double megabytes) {}

  private record Link(int from, int to) {}

  /** A job began or ceased to run on a site. */
  private record Switch(int site, long at, boolean on) {}

  private final Federation federation;
  private final Network network;
  private final Map<String, List<JobStatus>> histories = new LinkedHashMap<>();
  private final Map<Long, List<Switch>> switches = new HashMap<>();
  private final Map<Link, List<Crossing>> crossings = new LinkedHashMap<>();

  TransferAudit(Federation federation) {
    this.federation = federation;
    this.network = federation.network();
  }

  void changed(JobStatus job) {
    histories.computeIfAbsent(job.job().id(), id -> new ArrayList<>()).add(job);
  }

  void switched(long serial, int site, long time, boolean on) {
    switches.computeIfAbsent(serial, key -> new ArrayList<>()).add(new Switch(site, time, on));
  }

  /** Call it once, when every job has ended. */
  void check(Result result, boolean faulty) {
    double megabytes = 0;
    for (List<JobStatus> history : histories.values()) {
      followStarts(history);
      JobStatus last = history.get(history.size() - 1);
      double fetched = last.progress().transfersOrNone().megabytes();
      megabytes += fetched;
      if (!faulty
          && last.state() == JobState.COMPLETED
          && last.site() < federation.size()
          && last.progress().migrations() == 0) {
        double needed =
            inputs(last).stream()
                .filter(input -> network.takesTime(input, last.site()))
                .mapToDouble(Input::megabytes)
                .sum();
        Violation.unless(
            Math.abs(fetched - needed) < 1e-6,
            "job %s fetched %f MB of %f",
            last.job().id(),
            fetched,
            needed);
      }
    }
    crossings.forEach(this::checkCapacity);
    Result.Transfers counted = result.transfers();
    Violation.unless(
        Math.abs(megabytes - (counted == null ? 0 : counted.megabytes())) < 1e-3,
        "the jobs fetched %f MB, and the result says %s",
        megabytes,
        String.valueOf(counted));
  }

  private void followStarts(List<JobStatus> history) {
    JobStatus attemptBegun = history.get(0);
    JobStatus lastStart = null;
    for (JobStatus now : history) {
      if (now.stamp().attempt() > attemptBegun.stamp().attempt()) {
        attemptBegun = now;
        lastStart = null;
      }
      if (now.state() == JobState.RUNNING) {
        if (lastStart == null) {
          firstStart(now, Math.max(attemptBegun.changedAt(), readyAt(now.job())));
        } else if (lastStart.site() != now.site()) {
          resumed(lastStart, now);
        }
        lastStart = now;
      }
    }
  }

  private void firstStart(JobStatus start, long ready) {
    // The broker may have missed an earlier start, after which the job needed only its memory.
    boolean ranBefore =
        start.site() < federation.size()
            && switchesOf(start).stream()
                .anyMatch(
                    one ->
                        one.on()
                            && one.at() >= ready
                            && one.at() <= start.changedAt()
                            && one.site() != start.site());
    if (ranBefore) {
      return;
    }
    for (Input input : inputs(start)) {
      if (network.takesTime(input, start.site())) {
        crossings
            .computeIfAbsent(new Link(input.site(), start.site()), link -> new ArrayList<>())
            .add(new Crossing(start.job().id(), ready, start.changedAt(), input.megabytes()));
      }
    }
  }

  /** It may have passed other sites on the way, so only the quickest link bounds the pause. */
  private void resumed(JobStatus before, JobStatus now) {
    long stopped =
        switchesOf(now).stream()
            .filter(
                one -> !one.on() && one.site() == before.site() && one.at() >= before.changedAt())
            .mapToLong(Switch::at)
            .min()
            .orElseThrow();
    long least =
        IntStream.range(0, federation.size())
            .filter(site -> site != before.site())
            .mapToLong(
                site -> network.transferTime(before.site(), site, now.job().options().memory()))
            .min()
            .orElseThrow();
    Violation.unless(
        now.changedAt() - stopped >= least,
        "job %s ran on before its memory had arrived",
        now.job().id());
  }

  private void checkCapacity(Link link, List<Crossing> all) {
    all.sort(Comparator.comparingLong(Crossing::to));
    for (Crossing first : all) {
      double megabytes = 0;
      for (Crossing next : all) {
        if (next.from() >= first.from()) {
          megabytes += next.megabytes();
          Violation.unless(
              network.transferTime(link.from(), link.to(), megabytes)
                  <= next.to() - first.from() + 1,
              "job %s started before its inputs could have come from %s: %f MB in %f s",
              next.job(),
              federation.placeName(link.from()),
              megabytes,
              Time.toSeconds(next.to() - first.from()));
        }
      }
    }
  }

  private List<Input> inputs(JobStatus job) {
    List<Input> inputs = new ArrayList<>();
    inputs.add(new Input(job.home(), job.job().options().data()));
    job.job()
        .options()
        .after()
        .forEach((id, megabytes) -> inputs.add(new Input(ended(id).site(), megabytes)));
    return inputs;
  }

  private long readyAt(Job job) {
    return job.options().after().keySet().stream()
        .mapToLong(id -> ended(id).changedAt())
        .reduce(job.arrival(), Math::max);
  }

  private JobStatus ended(String id) {
    List<JobStatus> history = histories.getOrDefault(id, List.of());
    return history.get(history.size() - 1);
  }

  private List<Switch> switchesOf(JobStatus job) {
    return switches.getOrDefault(job.stamp().serial(), List.of());
  }
}
