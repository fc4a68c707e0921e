package dev.isobar.simulator;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.balancer.Balancer;
import dev.isobar.core.balancer.BalancerObserver;
import dev.isobar.core.balancer.Decision;
import dev.isobar.core.balancer.PolicyFailure;
import dev.isobar.core.broker.Broker;
import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.catalog.ChosenPolicies;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.ForecastSeries;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.node.Node;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Results;
import dev.isobar.core.runtime.Clock;
import dev.isobar.core.runtime.SiteMachine;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.fault.Drains;
import dev.isobar.simulator.fault.FaultTarget;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The simulated broker, balancers and nodes. One that has crashed is null until it restarts. */
final class Services implements BalancerObserver {
  private final Scenario scenario;
  private final Federation federation;
  private final Federation forecast;
  private final PolicyCatalog catalog;
  private final ChosenPolicies policies;
  private final RunObserver observer;
  private final Host host;
  private Broker.Settings settings;
  private final BrokerState brokerState;
  private final @Nullable Node[] nodes;
  private final @Nullable Balancer[] balancers;
  private final Drains drains = new Drains(this::tellBroker);
  private @Nullable Broker broker;

  Services(
      Scenario scenario,
      PolicyCatalog catalog,
      RunObserver observer,
      Host host,
      Broker.Settings settings,
      LongSupplier clock) {
    this.scenario = scenario;
    this.federation = scenario.federation();
    this.forecast = ForecastSeries.replaceIn(federation, scenario.seed(), clock);
    this.catalog = catalog;
    this.policies = catalog.choose(scenario.policies(), federation);
    this.observer = observer;
    this.host = host;
    this.settings = settings;
    this.brokerState = new BrokerState(federation, scenario.policies());
    this.nodes = new Node[federation.size()];
    this.balancers = new Balancer[federation.size()];
  }

  void startAll() {
    start(Address.BROKER);
    for (int site = 0; site < federation.size(); site++) {
      start(Address.node(site));
      start(Address.balancer(site));
    }
  }

  private void start(Address address) {
    switch (address.role()) {
      case BROKER ->
          broker =
              host.start(
                  address,
                  (environment, reports) -> new Broker(brokerState, environment, settings));
      case NODE -> {
        Node node =
            host.start(
                address, (environment, reports) -> new Node(federation, environment, reports));
        node.observe(observer);
        nodes[address.site()] = node;
      }
      case BALANCER ->
          balancers[address.site()] =
              host.start(
                  address,
                  (environment, reports) ->
                      new Balancer(
                          forecast,
                          catalog,
                          policies,
                          scenario.seed(),
                          environment,
                          reports,
                          this));
    }
  }

  /**
   * Reads a crashing service's meters first, so that nothing since its last heartbeat is missed.
   */
  private void forget(Address address, long now) {
    switch (address.role()) {
      case BROKER -> {
        requireNonNull(broker).meterSelf();
        settings = settings.awaitingHeartbeats();
        broker = null;
      }
      case NODE -> {
        read(address, nodes[address.site()], now);
        nodes[address.site()] = null;
        observer.siteCrashed(address.site(), now);
      }
      case BALANCER -> {
        read(address, balancers[address.site()], now);
        balancers[address.site()] = null;
      }
    }
  }

  void drain(int site, boolean drained) {
    drains.say(site, drained);
  }

  private boolean tellBroker(int site, boolean drained) {
    if (broker != null) {
      broker.drain(site, drained);
    }
    return broker != null;
  }

  /** These services as a target for injected faults. */
  FaultTarget on(FaultyHost faulty, Clock clock) {
    return new FaultTarget() {
      @Override
      public void crash(Address service) {
        faulty.crash(service);
        forget(service, clock.now());
      }

      @Override
      public void restart(Address service) {
        start(service);
        drains.repeat();
      }

      @Override
      public void drain(int site, boolean drained) {
        drains.say(site, drained);
      }

      @Override
      public void networkChanged() {
        faulty.networkChanged();
      }
    };
  }

  @Nullable Broker broker() {
    return broker;
  }

  BrokerState brokerState() {
    return brokerState;
  }

  /** Whether a job cannot get its data until a silent site answers. */
  boolean lacksSource(long serial) {
    return federation.network().limited()
        && ((broker != null && broker.lacksSource(serial))
            || Arrays.stream(nodes).anyMatch(node -> node != null && node.lacksSource(serial)));
  }

  /** Those that are up. */
  Stream<Balancer> balancers() {
    return Arrays.stream(balancers).filter(Objects::nonNull);
  }

  List<@Nullable Node> nodes() {
    return Collections.unmodifiableList(Arrays.asList(nodes));
  }

  /** Reads every meter, as a last round of heartbeats would. */
  Result result(long now) {
    for (int site = 0; site < federation.size(); site++) {
      read(Address.node(site), nodes[site], now);
      read(Address.balancer(site), balancers[site], now);
    }
    if (broker != null) {
      broker.meterSelf();
    }
    return brokerState.result(
        new Results.Heading(
            scenario.name(), policies.policyName(), policies.powerPolicyName(), scenario.seed()));
  }

  private void read(Address address, @Nullable SiteMachine machine, long now) {
    if (machine != null) {
      brokerState.meters().record(address, machine.reading());
    } else {
      brokerState.meters().downUntil(address, now);
    }
  }

  @Override
  public void policyFailed(PolicyFailure failure) {
    throw failure;
  }

  @Override
  public boolean wantsDecisions() {
    return observer.wantsDecisions();
  }

  @Override
  public void decided(Decision decision) {
    observer.decided(decision, this::trueLoad);
  }

  private @Nullable LoadReport trueLoad(int site) {
    Node node = nodes[site];
    return node == null ? null : node.load();
  }
}
