package dev.isobar.cli.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.isobar.cli.ProgressBar;
import dev.isobar.cli.up.BrokerClient;
import dev.isobar.cli.up.WorkloadPlayer;
import dev.isobar.client.ModelClock;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Results;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.WorkloadNotes;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;

/**
 * One run: it sends the workload, fetches each job once it has ended, and reads the meters at the
 * edges of the measured span. It keeps only the jobs that are open. Its times count from the
 * workload's start, which is {@code zero} on the broker's clock.
 */
final class Replay {
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** Lets the sender get ready, on a broker whose clock is running. */
  private static final double LEAD_SECONDS = 0.3;

  private static final double ALARMING_LAG_SECONDS = 3;

  /** {@code whole} is false if the run was interrupted. */
  record Report(Result result, WorkloadNotes notes, boolean whole) {}

  private final Scenario scenario;
  private final Span measure;
  private final ReplayTarget target;
  private final BrokerClient broker;
  private final Records records;
  private final PrintWriter err;
  private final String prefix = WorkloadPlayer.freshPrefix();
  private final ModelClock clock;
  private final Pace pace;
  private final Policies policies;
  private final Gauges atStart;
  private final boolean busyAtStart;
  private final long zero;
  private @Nullable Gauges atFrom;
  private @Nullable Gauges atTo;
  private long lastEnd;
  private boolean alarmed;

  Replay(Scenario scenario, ReplayTarget target, Records records, PrintWriter err)
      throws IOException, InterruptedException {
    this.scenario = scenario;
    this.measure = scenario.federation().rules().measure();
    this.target = target;
    this.broker = target.client();
    this.records = records;
    this.err = err;
    this.clock = broker.federation().clock();
    this.pace = new Pace(scenario.federation(), clock.speed());
    this.policies = Policies.at(broker);
    this.busyAtStart = hasOpenJobs(broker);
    // The first request of a kind is slow, so it is made before any job is due.
    broker.call("POST", "/jobs/batch", Map.of("jobs", List.of()));
    this.atStart = Gauges.at(clock.now(), broker);
    long now = clock.now();
    this.zero = now == 0 ? 0 : now + Time.ofSeconds(LEAD_SECONDS * clock.speed());
    this.atFrom = zero + measure.from() == 0 ? atStart : null;
  }

  Report run() throws IOException, InterruptedException {
    announce();
    try (Endings endings = new Endings(broker, prefix);
        Sender sender = new Sender(broker, scenario, prefix);
        ProgressBar bar = new ProgressBar(err)) {
      endings.start();
      target.begin();
      sender.start(clock, zero);
      try {
        while (records.ended() < records.expected() || nextEdge() != Time.NEVER) {
          step(sender, endings);
          show(bar, sender);
        }
      } catch (InterruptedException stopped) {
        sender.close();
        return report(Math.max(0, now()), sender, endings, false);
      }
      return report(
          measure.to() == Time.NEVER ? lastEnd : Math.max(lastEnd, measure.to()),
          sender,
          endings,
          true);
    }
  }

  private void step(Sender sender, Endings endings) throws IOException, InterruptedException {
    target.requireAlive();
    sender.requireAlive();
    long edge = nextEdge();
    long untilEdge = edge == Time.NEVER ? PAUSE_NANOS : clock.nanosUntil(zero + edge);
    if (untilEdge <= 0 && atFrom == null) {
      atFrom = Gauges.at(zero + edge, broker);
    } else if (untilEdge <= 0) {
      atTo = Gauges.at(zero + edge, broker);
    } else {
      if (endings.missedSome()) {
        sender.doubtAll();
      }
      for (Job job : sender.takeDoubtful()) {
        collect(job.id(), sender);
      }
      String id = endings.next(Math.min(untilEdge, PAUSE_NANOS));
      if (id != null) {
        collect(id, sender);
      }
    }
  }

  /** The next edge of the measured span at which the meters must be read. */
  private long nextEdge() {
    if (measure.to() == Time.NEVER && records.ended() == records.expected()) {
      return Time.NEVER;
    }
    return atFrom == null ? measure.from() : atTo == null ? measure.to() : Time.NEVER;
  }

  private void collect(String id, Sender sender) throws IOException, InterruptedException {
    Job job = sender.open(id);
    if (job == null) {
      return;
    }
    LiveJob live = broker.get("/jobs/" + UriUtils.encode(prefix + id, UTF_8), LiveJob.class);
    List<JobStatus> life = live.life(job, scenario.federation(), zero);
    if (!life.isEmpty()) {
      sender.forget(id);
      records.add(life);
      pace.add(life, Time.ofSeconds(live.arrival()) - zero);
      lastEnd = Math.max(lastEnd, life.get(life.size() - 1).changedAt());
    }
  }

  private Report report(long end, Sender sender, Endings endings, boolean whole)
      throws IOException, InterruptedException {
    Gauges atEnd = Gauges.at(zero + end, broker);
    boolean measured = atFrom != null && end > measure.from();
    List<Results.Metered> sites =
        requireNonNullElse(atTo, atEnd)
            .since(
                measured ? requireNonNullElse(atFrom, atEnd) : atEnd,
                atEnd.countersSince(atStart),
                end);
    long unfinished =
        sender.confirmed().stream().filter(job -> measure.contains(job.arrival())).count();
    Result result =
        Results.of(
            new Results.Heading(
                scenario.name(), policies.policy(), policies.powerPolicy(), scenario.seed()),
            records.tally(),
            unfinished,
            sites,
            atEnd.messages() - atStart.messages());
    return new Report(result, notes(endings, whole), whole);
  }

  private WorkloadNotes notes(Endings endings, boolean whole)
      throws IOException, InterruptedException {
    WorkloadNotes workload = scenario.workload().notes();
    List<String> assumptions = new ArrayList<>(workload.assumptions());
    List<String> warnings = new ArrayList<>(workload.warnings());
    if (zero > 0) {
      assumptions.add("Model time was already running, so the sites were as the run found them.");
    }
    pace.note().ifPresent(assumptions::add);
    pace.warning().ifPresent(warnings::add);
    warnings.addAll(target.warnings());
    if (!whole) {
      warnings.add("The run was stopped early. This is the result so far.");
    }
    if (busyAtStart || endings.sawOthers()) {
      warnings.add(
          "Other jobs ran meanwhile. They shared the sites, and count in energy and utilization.");
    }
    if (!Policies.at(broker).equals(policies)) {
      warnings.add("The broker's policies were changed during the run.");
    }
    return new WorkloadNotes(workload.rows(), workload.skipped(), assumptions, warnings);
  }

  private void announce() {
    err.println(
        "Replaying "
            + NumberFormats.count(records.expected())
            + " jobs of "
            + Table.printable(scenario.name())
            + " at speed "
            + NumberFormats.plain(clock.speed())
            + "; the last is due in "
            + NumberFormats.seconds(records.lastArrivalSeconds() / clock.speed())
            + ". Their ids start with '"
            + prefix
            + "'. Watch at "
            + target.url()
            + "/");
    err.flush();
  }

  private void show(ProgressBar bar, Sender sender) {
    if (!alarmed && Time.toSeconds(sender.lag(now())) > ALARMING_LAG_SECONDS * clock.speed()) {
      alarmed = true;
      err.println(
          "warning: jobs are going out late. The broker is away or full, or this machine cannot"
              + " keep up with the speed.");
      err.flush();
    }
    if (bar.due()) {
      bar.show(
          (double) records.ended() / (double) Math.max(1, records.expected()),
          NumberFormats.count(records.ended())
              + " of "
              + NumberFormats.count(records.expected())
              + " jobs ended");
    }
  }

  private static boolean hasOpenJobs(BrokerClient broker) throws IOException, InterruptedException {
    // In the order of a job's life, so that none slips between two requests.
    for (String state : List.of("accepted", "queued", "running")) {
      if (!broker.get("/jobs?limit=1&state=" + state, JsonNode.class).path("jobs").isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private long now() {
    return clock.now() - zero;
  }
}
