package dev.isobar.simulator;

import dev.isobar.core.balancer.Balancer;
import dev.isobar.core.broker.Broker;
import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.broker.MemoryBacklog;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Rules;
import dev.isobar.core.model.Time;
import dev.isobar.core.node.Node;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.runtime.SiteMachine;
import dev.isobar.scenario.Fault;
import dev.isobar.simulator.fault.NetworkFaults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Three sites of 64 cores, 80 ms apart, whose services a test stops and starts in virtual time. */
final class StoppableFederation {
  static final Recovery RECOVERY = new Recovery(3, 5, 10);

  final Map<String, JobStatus> jobs = new HashMap<>();

  private final Federation federation =
      new Federation(
          List.of(Run.site("a", 4, 16), Run.site("b", 4, 16), Run.site("c", 4, 16)),
          Network.uniform(3, 80 * Time.MILLISECOND),
          Rules.DEFAULT);
  private final VirtualTime time = new VirtualTime();
  private final NetworkFaults network = new NetworkFaults(1);
  private final FaultyHost host =
      new FaultyHost(federation, time, RECOVERY, network, any -> true, 1);
  private final Map<Address, SiteMachine> running = new HashMap<>();
  private final PolicyCatalog catalog;
  private final PolicyPair policies;
  private BrokerState state;
  private Broker broker;

  StoppableFederation(PolicyCatalog catalog, PolicyPair policies) {
    this.catalog = catalog;
    this.policies = policies;
    this.state = new BrokerState(federation, policies);
    startBroker();
    for (int site = 0; site < federation.size(); site++) {
      start(Address.node(site));
      start(Address.balancer(site));
    }
    // Noise that does nothing keeps every link open and every service ticking, as they are live.
    network.disturb(new Fault.Noise(0, 0, 0));
    host.networkChanged();
    pass(3);
  }

  /** From what a ledger would have kept. */
  void startBroker() {
    BrokerState restored = new BrokerState(federation, policies);
    restored.restore(state.header());
    state.openJobs().forEach(restored::restore);
    state = restored;
    Broker.Settings settings =
        new Broker.Settings(
            job -> jobs.put(job.status().job().id(), job.status()),
            new MemoryBacklog(),
            Integer.MAX_VALUE,
            RECOVERY,
            true);
    broker =
        host.start(
            Address.BROKER, (environment, reports) -> new Broker(state, environment, settings));
  }

  void start(Address service) {
    running.put(
        service,
        host.<SiteMachine>start(
            service,
            (environment, reports) ->
                service.role() == Address.Role.NODE
                    ? new Node(federation, environment, reports)
                    : new Balancer(
                        federation,
                        catalog,
                        catalog.choose(policies),
                        1,
                        environment,
                        reports,
                        failure -> {
                          throw failure;
                        })));
  }

  /** As SIGTERM does: the service ends once it has signed off. */
  void stop(Address service, int graceSeconds) {
    running.get(service).signOff(RECOVERY, graceSeconds, () -> time.defer(() -> kill(service)));
  }

  void kill(Address service) {
    host.crash(service);
    running.remove(service);
  }

  boolean runs(Address service) {
    return running.containsKey(service);
  }

  void submit(String id, Job.Builder job) {
    broker.submit(job.build(id).withArrival(time.now()));
  }

  void pass(double seconds) {
    long end = time.now() + Time.ofSeconds(seconds);
    time.runAt(time.now());
    while (time.now() < end) {
      time.runAt(Math.min(time.nextTime(), end));
    }
  }

  SiteState state(int site) {
    return broker.siteState(site);
  }
}
