package dev.isobar.broker.whatif;

import static java.util.stream.Collectors.toSet;

import dev.isobar.broker.history.History;
import dev.isobar.broker.ledger.Unfinished;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.LinkedJobs;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import dev.isobar.simulator.run.Interruption;
import dev.isobar.text.NumberFormats;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A range of the ledger as a scenario. It starts some time before the range, so that the servers,
 * the queues and what a policy has learned are as that policy would have left them.
 */
final class PastTraffic {
  static final int MAX_JOBS = 200_000;
  private static final long MAX_RANGE = 7 * Time.DAY;
  private static final long MAX_BULK_BYTES = 16 << 20;
  private static final long LEAD_IN = 30 * Time.MINUTE;

  /** A run ends with its last job, so none may outlast the range by much more than this. */
  private static final long MAX_OVERHANG = Time.DAY;

  private final History history;
  private final Span range;
  private final Span played;

  /** Throws {@link InvalidField} for a range that is empty or too large. It reads no job. */
  PastTraffic(History history, Span range) {
    this.history = history;
    this.range = range;
    this.played = new Span(Math.max(history.retainedSince(), range.from() - LEAD_IN), range.to());
    InvalidField.require(
        range.to() - range.from() <= MAX_RANGE,
        "from",
        "is too early: a what-if covers at most 7 days");
    InvalidField.require(
        history.count(range) > 0, "from", "and to give a range in which no job arrived");
    requireFew(history.count(played));
  }

  Span range() {
    return range;
  }

  /** The broker's time at which each run starts. */
  long start() {
    return played.from();
  }

  /** What a reader of its findings should know. */
  String note() {
    return ("The jobs are those that the broker took, and the figures cover its model time from %s s to %s s."
            + " Each run starts at %s s, which is time 0 of the charts, with every site in service.")
        .formatted(seconds(range.from()), seconds(range.to()), seconds(played.from()));
  }

  /** The running scenario with these jobs in place of its workload, and no faults. */
  Scenario in(Scenario running) {
    long start = played.from();
    Rules rules = running.federation().rules();
    Overflow overflow = rules.overflow();
    double budgetLeft = Math.max(0, overflow.budget() - history.sampleAt(start).spent());
    Federation federation =
        running
            .federation()
            .withRules(
                rules
                    .withMeasure(new Span(range.from() - start, range.to() - start))
                    .withOverflow(new Overflow(overflow.clouds(), overflow.after(), budgetLeft)))
            .withTariffs(tariff -> tariff.from(start));
    return running
        .withFederation(federation)
        .withWorkload(new Fixed(jobs(federation)))
        .withFaults(List.of());
  }

  private List<Job> jobs(Federation federation) {
    double fastest =
        Math.max(
            1, federation.sites().stream().mapToDouble(Site::effectiveSpeed).max().orElseThrow());
    long longest = Math.round(fastest * (double) (played.to() - played.from() + MAX_OVERHANG));
    List<Job> jobs = new ArrayList<>();
    Unfinished[] size = {Unfinished.NONE};
    history.work(
        played,
        job -> {
          Interruption.check();
          size[0] = size[0].plus(job, 1);
          InvalidField.require(
              size[0].bulk() <= MAX_BULK_BYTES,
              "from",
              "is too early: the jobs' lists and tasks come to over 16 MiB");
          requireFew(jobs.size() + 1L);
          jobs.add(
              job.withDuration(Math.min(job.duration(), longest))
                  .withArrival(job.arrival() - played.from()));
        });
    Set<String> ids = jobs.stream().map(Job::id).collect(toSet());
    jobs.replaceAll(job -> History.after(job, ids::contains));
    return LinkedJobs.all(jobs, warning -> {});
  }

  private static void requireFew(long jobs) {
    InvalidField.require(
        jobs <= MAX_JOBS,
        "from",
        "is too early: a what-if plays at most 200,000 jobs, with those of the 30 minutes before its range");
  }

  private static String seconds(long time) {
    return NumberFormats.count(Math.round(Time.toSeconds(time)));
  }

  private record Fixed(List<Job> jobs) implements Workload {
    @Override
    public JobStream open(long seed) {
      return JobStream.of(jobs);
    }

    @Override
    public boolean variesWithSeed() {
      return false;
    }
  }
}
