package dev.isobar.broker.ledger;

import dev.isobar.client.ModelClock;
import dev.isobar.core.broker.Broker;
import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Progress;
import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Results;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.runtime.Timer;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.scenario.file.ScenarioFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Core's broker on a ledger, with time that moves only when told, and sites played by the test. */
final class Bench implements Environment, AutoCloseable {
  static final FederationConfig TWO_SITES =
      config("sites: [{name: s, count: 2, features: [gpu], coresPerProcessor: 4}]");
  static final int WINDOW = 3;

  final BrokerState state;
  final Ledger ledger;
  final Broker broker;
  private final TreeMap<Long, List<Timer>> timers = new TreeMap<>();
  private long now;

  Bench(Database database, Duration retention) {
    this(database, TWO_SITES, retention);
  }

  Bench(Database database, FederationConfig config, Duration retention) {
    database.migrate(config, false);
    ledger = Ledger.claim(database, config.scenario(), retention);
    state = ledger.state();
    now = ledger.time();
    ledger.save(
        new LedgerMetadata(
            config.scenario().name(), new ModelClock(0, 0, 1), PolicyPair.DEFAULT, null));
    broker =
        new Broker(
            state,
            this,
            new Broker.Settings(
                ledger.journal(), ledger.backlog(), WINDOW, new Recovery(3, 5, 10), false));
    broker.start();
  }

  static FederationConfig config(String yaml) {
    return FederationConfig.of(ScenarioFile.parse(yaml, Path.of("")), PolicyCatalog.installed());
  }

  void skipTo(long time) {
    now = time;
  }

  long submit(Job job) {
    now += Time.SECOND;
    return broker.submit(job.withArrival(now)).status().stamp().serial();
  }

  long submitBatchJob(String id) {
    return submit(Job.builder().duration(10).origin(0).group("group of " + id).build(id));
  }

  void run(long serial, int site) {
    now += Time.SECOND;
    broker.receive(
        Address.node(site),
        new ToBroker.Progressed(stamp(serial).handedOver(), JobState.RUNNING, now, Progress.NONE));
  }

  void complete(long serial, int site) {
    run(serial, site);
    Progress progress =
        state.openJob(serial).progress().afterRunning(now, 7, 0.1 * (double) serial);
    now += 7 * Time.SECOND;
    broker.receive(
        Address.node(site),
        new ToBroker.Ended(stamp(serial), JobState.COMPLETED, now, progress, null));
  }

  /** As a drained node does with its queue. */
  void giveBack(long serial) {
    JobStatus job = state.openJob(serial);
    Ticket ticket =
        new Ticket(
            job.stamp().handedOver(),
            job.job(),
            job.home(),
            job.progress(),
            List.of(),
            Ticket.NO_WATCHER,
            false);
    broker.receive(Address.node(job.home()), new ToBroker.Returned(ticket, true));
  }

  void ringTimersUntil(long time) {
    while (!timers.isEmpty() && timers.firstKey() <= time) {
      now = Math.max(now, timers.firstKey());
      timers.pollFirstEntry().getValue().stream()
          .filter(timer -> !timer.obsolete())
          .forEach(Timer::ring);
    }
  }

  /** Each committed job in this state, with its places by name. */
  List<String> stories(Database database, JobState wanted) {
    Places places = ledger.places();
    List<String> stories = new ArrayList<>();
    for (StoredJob stored :
        new LedgerReader(database, places)
            .jobs(new JobQuery(wanted, null, null, null, null, false, 1000))
            .jobs()) {
      JobStatus job = stored.status();
      stories.add(
          "%s from %s at home %s, on %s by %s, for %s, rated %s"
              .formatted(
                  job.job().id(),
                  places.nameOrNull(job.job().origin()),
                  places.name(job.home()),
                  places.nameOrNull(job.site()),
                  stored.history().stream().map(step -> places.nameOrNull(step.site())).toList(),
                  job.progress().cost(),
                  job.job().kind() == JobKind.VOIP ? places.rating(job) : null));
    }
    return stories;
  }

  List<String> openIds() {
    return state.openJobs().stream().map(job -> job.job().id()).toList();
  }

  Result result() {
    return state.result(new Results.Heading("bench", "local", "always-on", 1));
  }

  private FencingToken stamp(long serial) {
    return state.openJob(serial).stamp();
  }

  /** As in a crash: what was not committed is lost. */
  @Override
  public void close() {
    ledger.close();
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public void at(long time, Timer timer) {
    timers.computeIfAbsent(time, key -> new ArrayList<>()).add(timer);
  }

  @Override
  public void defer(Runnable action) {}

  @Override
  public Address self() {
    return Address.BROKER;
  }

  @Override
  public long incarnation() {
    return ledger.incarnation();
  }

  @Override
  public void send(Address to, Message message) {}

  @Override
  public long messagesSent() {
    return 0;
  }
}
