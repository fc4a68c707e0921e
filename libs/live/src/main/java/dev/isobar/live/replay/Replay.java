package dev.isobar.live.replay;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.client.BrokerClient;
import dev.isobar.client.JobPage;
import dev.isobar.client.JobResponse;
import dev.isobar.client.Playback;
import dev.isobar.client.PolicyFault;
import dev.isobar.client.PolicyResponse;
import dev.isobar.client.TimeSource;
import dev.isobar.client.WorkloadPlayer;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Results;
import dev.isobar.core.result.Tally;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.WorkloadNotes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One run: it sends the workload, fetches each job once it has ended, and reads the meters at the
 * edges of the measured span. It keeps only the jobs that are open. Its times count from the
 * workload's start, which is {@code zero} on the broker's clock.
 */
public final class Replay {
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** Lets the sender get ready, on a broker whose clock is running. */
  private static final double LEAD_SECONDS = 0.3;

  private static final double ALARMING_LAG_SECONDS = 3;

  /** {@code whole} is false if the run was interrupted. */
  public record Report(Result result, WorkloadNotes notes, boolean whole) {}

  private final Scenario scenario;
  private final Span measure;
  private final ReplayTarget target;
  private final BrokerClient broker;
  private final long expected;
  private final ReplayListener listener;
  private final Tally tally;
  private final Playback playback;
  private final TimeSource clock;
  private final Lateness lateness;
  private final SentWorkflows workflows;
  private final PolicyResponse policies;
  private final MeterReading atStart;
  private final boolean busyAtStart;
  private final long zero;
  private @Nullable MeterReading atFrom;
  private @Nullable MeterReading atTo;
  private long ended;
  private long lastEnd;
  private boolean alarmed;

  public Replay(Scenario scenario, WorkloadSize size, ReplayTarget target, ReplayListener listener)
      throws IOException, InterruptedException {
    this(scenario, Playback.fresh(scenario), size.jobs(), target, listener);
  }

  /** A run of the jobs that {@link Playback#resumed} finds still to be sent. */
  public static Replay resumed(
      Scenario scenario, WorkloadSize size, ReplayTarget target, ReplayListener listener)
      throws IOException, InterruptedException {
    Playback rest = Playback.resumed(scenario, target.client());
    if (rest.skipped() > 0) {
      listener.resumed(WorkloadSize.of(rest.workload(), rest.seed(), job -> {}), rest.skipped());
    }
    return new Replay(scenario, rest, size.jobs() - rest.skipped(), target, listener);
  }

  private Replay(
      Scenario scenario,
      Playback playback,
      long expected,
      ReplayTarget target,
      ReplayListener listener)
      throws IOException, InterruptedException {
    this.scenario = scenario;
    this.playback = playback;
    this.measure = scenario.federation().rules().measure();
    this.target = target;
    this.broker = target.client();
    this.expected = expected;
    this.listener = listener;
    this.tally = new Tally(scenario.federation());
    this.clock = target.clock();
    this.lateness = new Lateness(scenario.federation(), clock.speed());
    this.workflows = new SentWorkflows(playback, scenario.federation().highestSpeed());
    this.policies = broker.policies();
    this.busyAtStart = hasOpenJobs(broker);
    // The first request of a kind is slow, so it is made before any job is due.
    broker.submit(List.of());
    this.atStart = MeterReading.at(clock.now(), broker);
    long now = clock.now();
    this.zero = now == 0 ? 0 : now + Time.ofSeconds(LEAD_SECONDS * clock.speed());
    this.atFrom = zero + measure.from() == 0 ? atStart : null;
  }

  /** An interruption ends it early, with the result so far. */
  public Report run() throws IOException, InterruptedException {
    listener.started(target.url(), clock.speed(), playback.prefix());
    try (EndedJobs endedJobs = new EndedJobs(broker, playback.prefix());
        TimeSource.Hold edge = clock.hold();
        Sender sender =
            new Sender(
                new WorkloadPlayer(broker, scenario.federation(), clock, zero),
                playback,
                workflows)) {
      endedJobs.start();
      target.begin();
      sender.start();
      try {
        while (ended < expected || nextEdge() != Time.NEVER) {
          edge.at(Time.plus(nextEdge(), zero));
          step(sender, endedJobs, edge);
          reportProgress(sender);
        }
      } catch (InterruptedException stopped) {
        sender.close();
        return report(Math.max(0, now()), sender, endedJobs, false);
      }
      return report(
          measure.to() == Time.NEVER ? lastEnd : Math.max(lastEnd, measure.to()),
          sender,
          endedJobs,
          true);
    }
  }

  private void step(Sender sender, EndedJobs endedJobs, TimeSource.Hold hold)
      throws IOException, InterruptedException {
    target.requireAlive();
    sender.requireAlive();
    long edge = nextEdge();
    long untilEdge = edge == Time.NEVER ? PAUSE_NANOS : clock.nanosUntil(zero + edge);
    if (untilEdge <= 0 && atFrom == null) {
      atFrom = MeterReading.at(zero + edge, broker, () -> hold.at(Time.NEVER));
    } else if (untilEdge <= 0) {
      atTo = MeterReading.at(zero + edge, broker, () -> hold.at(Time.NEVER));
    } else {
      if (endedJobs.missedSome()) {
        sender.markAllUnchecked();
      }
      for (Job job : sender.takeUnchecked()) {
        collect(playback.idOf(job.id()), sender);
      }
      String id = endedJobs.next(Math.min(untilEdge, PAUSE_NANOS));
      if (id != null) {
        collect(id, sender);
      }
    }
  }

  /** The next edge of the measured span at which the meters must be read. */
  private long nextEdge() {
    if (measure.to() == Time.NEVER && ended == expected) {
      return Time.NEVER;
    }
    return atFrom == null ? measure.from() : atTo == null ? measure.to() : Time.NEVER;
  }

  private void collect(String id, Sender sender) throws IOException, InterruptedException {
    Job job = sender.open(id);
    if (job == null) {
      return;
    }
    JobResponse live = broker.job(id);
    if (live.end() != null) {
      List<JobStatus> statuses =
          JobHistory.of(live, job, workflows.ended(job, live, zero), scenario.federation(), zero);
      sender.forget(id);
      ended++;
      tally.add(statuses.get(statuses.size() - 1).outcome());
      listener.jobEnded(statuses);
      lateness.add(statuses, Time.ofSeconds(live.arrival()) - zero);
      lastEnd = Math.max(lastEnd, statuses.get(statuses.size() - 1).changedAt());
    }
  }

  private Report report(long end, Sender sender, EndedJobs endedJobs, boolean whole)
      throws IOException, InterruptedException {
    MeterReading atEnd = MeterReading.at(zero + end, broker);
    boolean measured = atFrom != null && end > measure.from();
    List<Results.Metered> sites =
        requireNonNullElse(atTo, atEnd)
            .since(
                measured ? requireNonNullElse(atFrom, atEnd) : atEnd,
                atEnd.countersSince(atStart),
                end);
    List<Job> open =
        sender.confirmed().stream().filter(job -> measure.contains(job.arrival())).toList();
    Results.Unfinished unfinished =
        new Results.Unfinished(
            open.size(), open.stream().mapToDouble(Job::coreSeconds).sum(), false);
    Result result =
        Results.of(
            new Results.Heading(
                scenario.name(), policies.policy(), policies.powerPolicy(), scenario.seed()),
            tally,
            unfinished,
            sites,
            atEnd.messages() - atStart.messages());
    return new Report(result, notes(endedJobs, whole), whole);
  }

  private WorkloadNotes notes(EndedJobs endedJobs, boolean whole)
      throws IOException, InterruptedException {
    WorkloadNotes workload = scenario.workload().notes();
    List<String> assumptions = new ArrayList<>(workload.assumptions());
    List<String> warnings = new ArrayList<>(workload.warnings());
    if (playback.skipped() > 0) {
      assumptions.add(
          "An earlier run had sent the first "
              + playback.skipped()
              + " jobs. They are left out, and times count from where it stopped.");
    }
    if (zero > 0) {
      assumptions.add("Model time was already running, so the sites were as the run found them.");
    }
    lateness.note().ifPresent(assumptions::add);
    lateness.warning().ifPresent(warnings::add);
    warnings.addAll(target.warnings());
    PolicyFault setAside = broker.policies().setAside();
    if (setAside != null) {
      warnings.add("A policy was set aside: " + setAside.reason());
    }
    if (!whole) {
      warnings.add("The run was stopped early. This is the result so far.");
    }
    if (busyAtStart || endedJobs.sawOthers()) {
      warnings.add(
          "Other jobs ran meanwhile. They shared the sites, and count in energy and utilization.");
    }
    if (!broker.policies().pair().equals(policies.pair())) {
      warnings.add("The broker's policies were changed during the run.");
    }
    return workload.with(assumptions, warnings);
  }

  private void reportProgress(Sender sender) {
    if (!alarmed && Time.toSeconds(sender.lag(now())) > ALARMING_LAG_SECONDS * clock.speed()) {
      alarmed = true;
      listener.fellBehind();
    }
    listener.progress(ended);
  }

  private static boolean hasOpenJobs(BrokerClient broker) throws IOException, InterruptedException {
    // In the order of a job's life, so that none slips between two requests.
    for (String state : List.of("accepted", "queued", "running")) {
      if (!broker.get("/jobs?limit=1&state=" + state, JobPage.class).jobs().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private long now() {
    return clock.now() - zero;
  }
}
