package dev.isobar.broker.ledger;

import dev.isobar.broker.history.History;
import dev.isobar.broker.overview.Overview;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.FederationHistory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A ledger whose past a test writes. The first site draws what the test says, and the other
 * nothing.
 */
public final class Past implements AutoCloseable {
  private final Database database;
  private Bench bench;
  private Consumption used = Consumption.NONE;

  public Past(Path folder) {
    database = SqliteDatabase.in(folder);
    bench = new Bench(database, Duration.ofDays(1));
  }

  public long submit(long second, Job job) {
    bench.skipTo(second * Time.SECOND);
    List<JobStatus> named =
        bench.ledger.find(List.copyOf(job.options().after().keySet())).stream()
            .map(StoredJob::status)
            .toList();
    return bench
        .broker
        .submitTogether(List.of(job.withArrival(bench.now())), named)
        .get(0)
        .status()
        .stamp()
        .serial();
  }

  /** Submits a job, and starts it a second later. */
  public long start(long second, Job job) {
    long serial = submit(second, job);
    bench.run(serial, 0);
    return serial;
  }

  public void cancel(long second, long serial) {
    bench.skipTo(second * Time.SECOND);
    bench.broker.cancel(serial);
  }

  public void hangUp(long second, long serial) {
    bench.skipTo(second * Time.SECOND);
    bench.broker.hangUp(serial, 0);
  }

  public void changePolicy(String name) {
    bench.broker.changePolicies(new PolicyPair(PolicyChoice.of(name), null));
  }

  /** Takes a sample, after this draw since the last. */
  public void draw(double watts, long untilSecond) {
    Address node = Address.node(0);
    long last = bench.state.meters().account(node).latest().at();
    bench.skipTo(untilSecond * Time.SECOND);
    used = used.plus(new Consumption(watts * Time.toSeconds(bench.now() - last), 0, 0, 0));
    bench
        .state
        .meters()
        .record(node, new Reading(1, bench.now(), new Usage(used, used, 0, Map.of()), watts, null));
    bench.ledger.offer(overview().sample());
  }

  /** Restarts the broker with another scenario. */
  public void changeTo(String yaml) {
    bench.ledger.saveMeters();
    bench.ledger.commit();
    bench.close();
    bench = new Bench(database, Bench.config(yaml), Duration.ofDays(1));
    bench.ledger.offer(overview().sample());
  }

  public History history() {
    bench.ledger.commit();
    return new History(new LedgerReader(database, bench.ledger.places()), overview());
  }

  private Overview overview() {
    List<Overview.SiteView> sites = new ArrayList<>();
    FederationHistory history = bench.state.tally().history();
    for (int site = 0; site < history.sites().size(); site++) {
      sites.add(
          new Overview.SiteView(
              history.sites().get(site),
              SiteState.IN_SERVICE,
              false,
              bench.state.meters().account(Address.node(site)),
              bench.state.meters().account(Address.balancer(site))));
    }
    int present = history.present().size();
    return new Overview(
        bench.now(),
        sites.subList(0, present),
        sites.subList(present, sites.size()),
        bench.result(),
        null,
        null,
        bench.state.header().epoch(),
        0,
        0,
        0);
  }

  @Override
  public void close() {
    bench.close();
    database.close();
  }
}
