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
import java.util.List;

/** Core's broker on a ledger, with time that moves only when told, and sites played by the test. */
final class Bench implements Environment, AutoCloseable {
  static final FederationConfig TWO_SITES = config(4);
  static final int WINDOW = 3;

  final BrokerState state = new BrokerState(TWO_SITES.federation(), PolicyPair.DEFAULT);
  final Ledger ledger;
  final Broker broker;
  private long now;

  Bench(Database database, Duration retention) {
    ledger = Ledger.claim(database, TWO_SITES, state, retention);
    now = ledger.time();
    ledger.save(
        new LedgerMetadata(
            "bench",
            FormatOneDigest.of(TWO_SITES.federation()),
            new ModelClock(0, 0, 1),
            PolicyPair.DEFAULT,
            null));
    broker =
        new Broker(
            state,
            this,
            new Broker.Settings(
                ledger.journal(), ledger.backlog(), WINDOW, new Recovery(3, 5, 10), false));
    broker.start();
  }

  static FederationConfig config(int cores) {
    String yaml = "sites: [{name: s, count: 2, features: [gpu], coresPerProcessor: " + cores + "}]";
    return FederationConfig.of(ScenarioFile.parse(yaml, Path.of("")), PolicyCatalog.installed());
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
  public void at(long time, Timer timer) {}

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
