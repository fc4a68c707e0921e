package dev.isobar.core.broker;

import dev.isobar.core.Bench;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.PowerModel;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Results;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.workflow.DependencyOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A broker whose test plays the balancers and nodes. Site 0 has one core and site 1 has two, at a
 * price of 2 for a core-second. Times are in seconds.
 */
final class BrokerBench {
  static final Address NODE = Address.node(0);
  static final Address BALANCER = Address.balancer(0);
  static final Recovery RECOVERY = new Recovery(2, 4, 6);
  private static final Results.Heading HEADING =
      new Results.Heading("test", "local", "always-on", 1);
  static final JobOptions PINNED = JobOptions.builder().pinned(true).build();
  static final JobOptions TASK =
      JobOptions.builder().task(new JobOptions.TaskCall("t", Map.of())).build();
  static final JobOptions NEEDS_GPU = JobOptions.builder().requires(List.of("gpu")).build();

  final Federation federation;
  final Backlog backlog = new MemoryBacklog();
  BrokerState state;
  Broker broker;

  private final List<JobStatus> journal = new ArrayList<>();
  private final int window;
  private final boolean heartbeats;
  private Bench bench = new Bench(Address.BROKER);

  BrokerBench(int window, boolean heartbeats, Overflow overflow, double delay) {
    Rules rules = new Rules(0, 0, Time.SECOND, 2, overflow, Span.WHOLE_RUN);
    federation =
        new Federation(
            List.of(site("a", 1), site("b", 2)), Network.uniform(2, Time.ofSeconds(delay)), rules);
    state = new BrokerState(federation, PolicyPair.DEFAULT);
    this.window = window;
    this.heartbeats = heartbeats;
    start(window);
  }

  /** Both sites are in service from the start. */
  static BrokerBench withWindow(int window) {
    return new BrokerBench(window, false, Overflow.NONE, 0);
  }

  static Job.Builder batch() {
    return Job.builder().duration(100).origin(0);
  }

  static Job.Builder call() {
    return batch().kind(JobKind.VOIP).cores(1);
  }

  /** Starts a new broker from what a ledger would have kept. The old one's timers are lost. */
  void restart() {
    restart(window);
  }

  void restart(int newWindow) {
    BrokerState restored = new BrokerState(federation, PolicyPair.DEFAULT);
    restored.restore(state.header());
    restored.tally().add(state.tally().save());
    restored.meters().restore(state.meters().save());
    state.openJobs().forEach(restored::restore);
    restored.restoreDependencies(this::retained);
    state = restored;
    long now = bench.now();
    bench = new Bench(Address.BROKER);
    bench.advanceTo(now);
    start(newWindow);
  }

  /** Returns the job's token once the broker has dealt with it. */
  FencingToken submit(String id, Job.Builder job) {
    return broker.submit(job.build(id)).status().stamp();
  }

  /** Submits a job, and has site 0's node report it. Returns the node's token. */
  FencingToken submitAndPlace(String id, Job.Builder job, JobState reported) {
    FencingToken token = submit(id, job).handedOver();
    report(token, reported);
    return token;
  }

  void report(FencingToken token, JobState reported) {
    broker.receive(NODE, new ToBroker.Progressed(token, reported, bench.now(), Progress.NONE));
  }

  void end(FencingToken token, JobState end) {
    Progress progress =
        end == JobState.BLOCKED ? Progress.NONE : Progress.NONE.afterRunning(0, 0, 0);
    broker.receive(NODE, new ToBroker.Ended(token, end, bench.now(), progress, null));
  }

  void heartbeat(Address service, FencingToken... holds) {
    Reading reading = new Reading(1, bench.now(), Usage.NONE, 0, null);
    broker.receive(service, new ToBroker.Heartbeat(reading, List.of(holds)));
  }

  void heartbeatsOf(int site) {
    heartbeat(Address.node(site));
    heartbeat(Address.balancer(site));
  }

  /** Ticks with no time passing, and with heartbeats of both sites that list no job. */
  void tickUnclaimed(int times) {
    for (int tick = 0; tick < times; tick++) {
      heartbeatsOf(0);
      heartbeatsOf(1);
      broker.tick();
    }
  }

  void tickInSilence(int times) {
    for (int tick = 0; tick < times; tick++) {
      broker.tick();
    }
  }

  void advanceTo(double seconds) {
    bench.advanceTo(Time.ofSeconds(seconds));
  }

  /** This and the next two return what was sent since the last call of any of them. */
  List<Bench.Sent> sent() {
    return bench.takeAll();
  }

  List<Bench.Sent> sent(Class<? extends Message> type) {
    return sent().stream().filter(sent -> type.isInstance(sent.message())).toList();
  }

  List<Ticket> dispatched() {
    return bench.take(ToBalancer.Dispatch.class).stream().map(ToBalancer.Dispatch::ticket).toList();
  }

  /** Submits a batch as a live broker's host does. */
  void submitTogether(Job... batch) {
    List<Job> jobs = DependencyOrder.sorted(List.of(batch), id -> !history(id).isEmpty());
    broker.submitTogether(
        jobs.stream().map(job -> job.withArrival(bench.now())).toList(),
        retained(jobs.stream().flatMap(job -> job.options().after().keySet().stream()).toList()));
  }

  /** Does what a ledger's retention does. */
  void forget(String id) {
    journal.removeAll(history(id));
  }

  private List<JobStatus> retained(List<String> ids) {
    return ids.stream().filter(id -> !history(id).isEmpty()).map(this::last).toList();
  }

  List<JobStatus> history(String id) {
    return journal.stream().filter(status -> status.job().id().equals(id)).toList();
  }

  JobStatus last(String id) {
    return history(id).get(history(id).size() - 1);
  }

  Result result() {
    return state.result(HEADING);
  }

  private void start(int windowSize) {
    Journal kept = job -> journal.add(job.status());
    broker =
        new Broker(
            state, bench, new Broker.Settings(kept, backlog, windowSize, RECOVERY, heartbeats));
    broker.start();
  }

  private static Site site(String name, int cores) {
    return new Site(
        name,
        1,
        1,
        cores,
        1,
        0,
        QueueDiscipline.FCFS,
        false,
        PowerModel.TYPICAL,
        new Tariff(2, HourlySeries.ZERO, HourlySeries.ZERO),
        SiteLimits.NONE,
        List.of("gpu"));
  }
}
