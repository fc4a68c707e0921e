package dev.isobar.broker;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.broker.ledger.Change;
import dev.isobar.broker.ledger.ClockStops;
import dev.isobar.broker.ledger.Database;
import dev.isobar.broker.ledger.Ledger;
import dev.isobar.broker.ledger.LedgerMetadata;
import dev.isobar.broker.ledger.Places;
import dev.isobar.broker.ledger.StoredJob;
import dev.isobar.broker.metrics.BrokerMetrics;
import dev.isobar.broker.overview.Overview;
import dev.isobar.broker.overview.RecentJobs;
import dev.isobar.client.ModelClock;
import dev.isobar.client.PolicyResponse;
import dev.isobar.core.broker.Broker;
import dev.isobar.core.broker.BrokerState;
import dev.isobar.core.broker.Meters;
import dev.isobar.core.broker.OpenJobs;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.catalog.ChosenPolicies;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Site;
import dev.isobar.core.result.Results;
import dev.isobar.kit.Service;
import dev.isobar.kit.host.Host;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.web.Conflict;
import dev.isobar.kit.wire.FaultReport;
import dev.isobar.kit.wire.HttpTransport;
import dev.isobar.kit.wire.JoinResponse;
import dev.isobar.scenario.Scenario;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One incarnation of the broker, which holds the ledger. Its operations may be called from any
 * thread, and return only when what they did or saw is durable.
 */
public final class ActiveBroker implements Service.Hosted {
  private static final Logger LOG = LoggerFactory.getLogger(ActiveBroker.class);

  /** The standby waits meanwhile, so a site that does not answer gets no longer. */
  private static final Duration FLUSH_LIMIT = Duration.ofSeconds(1);

  /** A job that is on disk, and what it will be when the wait for its start is over. */
  public record Awaited(boolean fresh, CompletableFuture<StoredJob> job) {}

  private final HttpTransport transport;
  private final FederationConfig config;
  private final BrokerState state;
  private final Ledger ledger;
  private final ClockStops clockStops;
  private final Host host;
  private final Broker broker;
  private final Admission admission;
  private final Waiters waiters;
  private final BrokerMetrics metrics;
  private final RecentJobs recent = new RecentJobs(System::nanoTime);
  private final SitePoll poll;
  private final SiteState[] loggedStates;
  private final PoliciesInForce policies;
  private volatile long lastEvent;
  private volatile Set<Integer> sitesToFlush = Set.of();

  private ActiveBroker(
      HttpTransport transport,
      BrokerProperties properties,
      Ledger ledger,
      BrokerMetrics metrics,
      RemoteEndpoints endpoints,
      boolean sitesStopped) {
    this.transport = transport;
    this.config = transport.config();
    this.state = ledger.state();
    this.ledger = ledger;
    this.waiters = new Waiters(ledger);
    this.metrics = metrics;
    Scenario scenario = config.scenario();
    Optional<LedgerMetadata> metadata = ledger.metadata();
    long start =
        ModelClock.wallMicros() + TimeUnit.MICROSECONDS.convert(properties.countdownTime());
    ModelClock clock =
        metadata.isEmpty() || sitesStopped
            ? new ModelClock(start, ledger.time(), properties.speed())
            : carryOn(metadata.get().clock(), properties.speed(), ledger.restartsSites());
    ledger.save(new LedgerMetadata(scenario.name(), clock, scenario.policies(), null));
    if (sitesStopped) {
      ledger.noteClockStop();
    }
    this.clockStops = ledger.clockStops();

    this.host = new Host(transport, ledger.incarnation(), clock, ledger.time());
    this.broker =
        new Broker(
            state,
            host.environment(),
            new Broker.Settings(
                ledger.journal(),
                ledger.backlog(),
                properties.windowFor(scenario.federation()),
                host.recovery(),
                true));
    this.admission =
        new Admission(
            ledger,
            broker,
            state,
            host.environment(),
            properties.maxBacklog(),
            properties.maxCallsFor(scenario.federation()));
    this.poll = new SitePoll(host, broker, state.meters(), scenario.federation().size());
    this.loggedStates = new SiteState[scenario.federation().size()];
    Arrays.fill(loggedStates, SiteState.IN_SERVICE);
    // A policy chosen over REST outlives a restart, but not an edit of the scenario's own.
    PolicyPair stored = state.header().policies();
    PolicyPair wanted =
        metadata
            .filter(last -> last.scenarioPolicies().equals(scenario.policies()))
            .map(last -> requireNonNullElse(last.setAside(), stored))
            .orElse(scenario.policies());
    this.policies = new PoliciesInForce(config, endpoints, broker, ledger, stored);
    policies.start(wanted, host.environment().now());
    ledger.offer(snapshot().sample());
    ledger.save(readClocks());
    commit();
  }

  /**
   * Becomes the active broker, or throws {@link Unavailable}.
   *
   * @param ownUrl where a standby may relay requests to
   * @param sitesStopped whether no site can have run since the ledger was last written, in which
   *     case model time has stood still
   */
  static ActiveBroker claim(
      Database database,
      HttpTransport transport,
      BrokerProperties properties,
      @Nullable URI ownUrl,
      BrokerMetrics metrics,
      RemoteEndpoints endpoints,
      boolean sitesStopped) {
    FederationConfig config = transport.config();
    Ledger ledger = Ledger.claim(database, config.scenario(), properties.retentionTime());
    try {
      ledger.saveAddress(ownUrl);
      return new ActiveBroker(transport, properties, ledger, metrics, endpoints, sitesStopped);
    } catch (RuntimeException e) {
      ledger.close();
      throw e;
    }
  }

  /** Services refuse the frames of another clock, so a new one makes the sites join again. */
  private static ModelClock carryOn(ModelClock last, double speed, boolean restartsSites) {
    return restartsSites ? last.setAgain(speed) : last.atSpeed(speed);
  }

  /** Names the places in the jobs that it returns. */
  public Places places() {
    return ledger.places();
  }

  public List<Admission.Receipt> submit(List<Submission> submissions) {
    return host.ask(Math.max(1, submissions.size()), () -> admission.admit(submissions));
  }

  /** The limit is in wall time. The job may be handed over on the broker's thread. */
  public Awaited submitAndWait(Submission submission, Duration limit) {
    return host.ask(
        1,
        () -> {
          waiters.requireRoom();
          Admission.Receipt receipt = admission.admit(List.of(submission)).get(0);
          return new Awaited(receipt.fresh(), waiters.await(receipt.job(), limit));
        });
  }

  /** Answers the requests that wait, so that a shutdown need not wait for them. */
  public void endWaits() {
    waiters.close();
  }

  /** Cancels a job unless it has ended. This and the next two return it as it then stands. */
  public Optional<StoredJob> cancel(String id) {
    return change(id, broker::cancel);
  }

  /** Completes a call unless it has ended. {@code ago} may span times when model time stood. */
  public Optional<StoredJob> hangUp(String id, long ago) {
    return change(id, serial -> broker.hangUp(serial, clockStops.passedIn(ago, readClocks())));
  }

  public Optional<StoredJob> renew(String id) {
    return change(
        id,
        serial -> {
          if (!broker.renew(serial)) {
            throw new Conflict(null, "the call is on an external cloud, and the budget is spent");
          }
        });
  }

  private Optional<StoredJob> change(String id, LongConsumer bySerial) {
    return host.ask(
        1,
        () -> {
          ledger.statuses(List.of(id)).forEach(job -> bySerial.accept(job.stamp().serial()));
          return ledger.find(List.of(id)).stream().findFirst();
        });
  }

  public Overview drain(int site, boolean drained) {
    return host.ask(
        1,
        () -> {
          broker.drain(site, drained);
          return snapshot();
        });
  }

  public PolicyResponse policies() {
    return host.ask(1, policies::view);
  }

  /**
   * Throws {@link InvalidField} for an unknown name or a bad parameter.
   *
   * @param atOnce whether not to wait for the servers that sleep
   */
  public PolicyResponse changePolicies(UnaryOperator<PolicyPair> change, boolean atOnce) {
    while (true) {
      PolicyPair before = host.ask(1, policies::pair);
      PolicyPair after = change.apply(before);
      // Checking runs a plugin's code, so it stays off the broker's thread.
      ChosenPolicies checked = policies.check(after);
      poll.refresh();
      Optional<PolicyResponse> changed =
          host.ask(
              1,
              () -> {
                if (!policies.pair().equals(before)) {
                  return Optional.empty();
                }
                policies.change(after, checked, atOnce);
                return Optional.of(policies.view());
              });
      if (changed.isPresent()) {
        return changed.get();
      }
    }
  }

  /** Throws {@link InvalidField} for a pair that {@link #changePolicies} would refuse. */
  public void checkPolicies(PolicyPair pair) {
    policies.check(pair);
  }

  public void policyFailed(FaultReport report) {
    host.ask(
        1,
        () -> {
          policies.failed(report);
          return true;
        });
  }

  boolean anyPolicySetAside() {
    return policies.anySetAside();
  }

  /** Polls the sites first, so that loads and energy are current. */
  public Overview overview() {
    poll.refresh();
    return host.ask(
        1,
        () -> {
          broker.meterSelf();
          ledger.saveMeters();
          return snapshot();
        });
  }

  public JoinResponse joinResponse() {
    return new JoinResponse(host.clock(), host.ask(1, policies::pair), config.scenario().seed());
  }

  /** The id of the newest event that has been committed. */
  public long lastEvent() {
    return lastEvent;
  }

  /**
   * Tells the sites that another broker will follow, and has {@link #close} deliver what is sent.
   */
  void prepareHandOver() {
    sitesToFlush =
        host.ask(
            1,
            () -> {
              host.environment().announceLeaving();
              ledger.saveMeters();
              Set<Integer> answering = new HashSet<>();
              for (int site = 0; site < config.federation().size(); site++) {
                SiteState siteState = broker.siteState(site);
                if (siteState != SiteState.LOST && siteState != SiteState.STOPPED) {
                  answering.add(site);
                }
              }
              return answering;
            });
  }

  @Override
  public Host host() {
    return host;
  }

  @Override
  public void run() throws InterruptedException {
    metrics.show(snapshot());
    host.run(broker, this::afterTick, this::commit);
  }

  @Override
  public void close() {
    host.close();
    waiters.close();
    metrics.hide();
    // Before the ledger is free: a site that has heard from the next broker ignores this one.
    transport.flush(peer -> sitesToFlush.contains(peer.site()), FLUSH_LIMIT);
    ledger.close();
  }

  private ClockStops.Reading readClocks() {
    return new ClockStops.Reading(
        host.environment().now(), ModelClock.wallMicros(), host.clock().speed());
  }

  private void afterTick() {
    ledger.tick();
    ledger.save(readClocks());
    Overview overview = snapshot();
    ledger.offer(overview.sample());
    metrics.show(overview);
    for (int site = 0; site < loggedStates.length; site++) {
      SiteState siteState = broker.siteState(site);
      if (siteState != loggedStates[site] && siteState != SiteState.JOINING) {
        loggedStates[site] = siteState;
        LOG.info("site {} is {}", config.federation().site(site).name(), Labels.of(siteState));
      }
    }
  }

  private void commit() {
    long began = System.nanoTime();
    Optional<List<Change>> written = ledger.commit();
    written.ifPresent(changes -> metrics.committed(changes, System.nanoTime() - began));
    written.ifPresent(waiters::committed);
    written.ifPresent(recent::add);
    lastEvent = ledger.lastEvent();
  }

  private Overview snapshot() {
    Scenario scenario = config.scenario();
    BrokerState.Header header = state.header();
    Meters meters = state.meters();
    ChosenPolicies chosen = policies.chosen();
    List<Overview.SiteView> sites = new ArrayList<>();
    List<Site> everySite = state.tally().history().sites();
    int present = scenario.federation().size();
    for (int site = 0; site < everySite.size(); site++) {
      sites.add(
          new Overview.SiteView(
              everySite.get(site),
              site < present ? broker.siteState(site) : SiteState.STOPPED,
              header.drained().contains(site),
              meters.account(Address.node(site)),
              meters.account(Address.balancer(site))));
    }
    return new Overview(
        host.environment().now(),
        sites.subList(0, present),
        sites.subList(present, sites.size()),
        state.result(
            new Results.Heading(
                scenario.name(), chosen.policyName(), chosen.powerPolicyName(), scenario.seed())),
        OpenJobs.count(state, ledger.backlog().size()),
        recent.figures(),
        header.epoch(),
        state.openCount(),
        ledger.backlog().size(),
        meters.account(Address.BROKER).total().messages());
  }
}
