package dev.isobar.live;

import static java.util.Objects.requireNonNull;

import dev.isobar.balancer.BalancerApplication;
import dev.isobar.broker.BrokerApplication;
import dev.isobar.broker.BrokerService;
import dev.isobar.broker.SiteSwitch;
import dev.isobar.broker.overview.Overview;
import dev.isobar.client.BrokerClient;
import dev.isobar.client.ModelClock;
import dev.isobar.client.Secret;
import dev.isobar.client.TimeSource;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.BadInput;
import dev.isobar.kit.Service;
import dev.isobar.kit.host.Overloaded;
import dev.isobar.kit.host.Pacing;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.node.NodeApplication;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/**
 * A broker, and a balancer and a node for each site, each in its own Spring context and on its own
 * port. They share one clock, which waits for them.
 */
public final class LiveFederation implements AutoCloseable {
  /** Each site takes two web servers, with their threads and memory. */
  public static final int MAX_SITES = 32;

  private static final Duration JOINING_LIMIT = Duration.ofMinutes(5);
  private static final long PAUSE_MILLIS = 10;

  private final FederationConfig config;
  private final Map<Address, Service<?>> services = new ConcurrentHashMap<>();
  private final @Nullable Secret token;
  private final Map<ModelClock, PacedClock> clocks = new ConcurrentHashMap<>();
  private @Nullable LiveFaults faults;
  private @Nullable Path temporaryData;

  private LiveFederation(FederationConfig config, Settings settings) {
    this.token = settings.bind(BrokerProperties.class).apiToken().orElse(null);
    this.config = config;
  }

  /**
   * Returns once every site has joined, with model time running.
   *
   * @param settings the broker's, as {@code docs/operations.md} lists them. Here the port defaults
   *     to any free one, and the ledger to a folder that is deleted on closing.
   */
  public static LiveFederation start(FederationConfig config, Settings settings) {

    LiveFederation federation = startPaused(config, settings);
    federation.startClock();
    return federation;
  }

  /** The same, but model time stands until {@link #startClock}. */
  public static LiveFederation startPaused(FederationConfig config, Settings settings) {
    int sites = config.federation().size();
    if (sites > MAX_SITES) {
      throw new BadInput(
          "one JVM runs at most "
              + MAX_SITES
              + " live sites, and the scenario has "
              + sites
              + "; use isobar simulate, or isobar manifests");
    }
    LiveFederation federation = new LiveFederation(config, settings);
    try {
      federation.listen(federation.withDefaults(settings));

      federation.join();
      return federation;
    } catch (RuntimeException e) {
      federation.close();
      throw e;
    }
  }

  public void startClock() {
    pacedClock().start();
  }

  /** Also while a fault keeps the broker down. */
  public TimeSource clock() {
    return pacedClock();
  }

  public URI url() {
    return broker().url();
  }

  /** It waits for the broker for ever, since that is away only while a fault lasts. */
  public BrokerClient client() {
    return new BrokerClient(url(), token, ChronoUnit.FOREVER.getDuration());
  }

  public BrokerService broker() {
    return (BrokerService) service(Address.BROKER);
  }

  public Service<?> service(Address address) {
    return requireNonNull(services.get(address));
  }

  /** Injects the scenario's faults, with their times counted from now. Call it at most once. */
  public synchronized void startFaults() {
    if (!config.scenario().faults().isEmpty()) {
      faults = new LiveFaults(broker(), clock(), Map.copyOf(services));
    }
  }

  /** Completes, with the cause, if a service can never run again. */
  public CompletableFuture<Throwable> fatal() {
    return CompletableFuture.anyOf(
            services.values().stream().map(Service::fatal).toArray(CompletableFuture<?>[]::new))
        .thenApply(Throwable.class::cast);
  }

  /** Throws the cause if a service can never run again. */
  public void requireAlive() {
    for (Service<?> service : services.values()) {
      if (service.fatal().isDone()) {
        throw unchecked(service.fatal().join());
      }
    }
  }

  /** What to throw for a cause that {@link #fatal} gave. */
  public static RuntimeException unchecked(Throwable fatal) {
    return fatal instanceof BadInput bad ? bad : new IllegalStateException(fatal);
  }

  @Override
  public synchronized void close() {
    if (faults != null) {
      faults.close();
    }
    saveTimeAndMeters();
    // The machines stop first, so that none sees the others go and starts to recover their jobs.
    services.values().forEach(Service::crash);
    services.values().forEach(Service::close);
    services.clear();
    if (temporaryData != null) {
      FileSystemUtils.deleteRecursively(temporaryData.toFile());
    }
  }

  /** The next run goes on from the ledger's time, which is otherwise up to a second old. */
  private void saveTimeAndMeters() {
    if (temporaryData != null || !services.containsKey(Address.BROKER)) {
      return;
    }
    try {
      broker().current().overview();
    } catch (Unavailable | Overloaded ignored) {
      // The ledger keeps its last second's figures, as after a crash.
    }
  }

  private Settings withDefaults(Settings given) {
    Settings settings = given.withDefault("ISOBAR_PORT", "0");
    if (!given.has("ISOBAR_SECRET_FILE")) {
      settings = settings.withDefault("ISOBAR_SECRET", Secret.generate().reveal());
    }
    if (!given.has("ISOBAR_DATA") && !given.has("ISOBAR_DATABASE_URL")) {
      try {
        temporaryData = Files.createTempDirectory("isobar-");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      settings = settings.with("ISOBAR_DATA", temporaryData.toString());
    }
    return settings;
  }

  private void listen(Settings settings) {
    services.put(Address.BROKER, BrokerApplication.open(config, settings, new Switch()));
    // This takes half a second, so it runs while the sites start. If it fails, the broker's own
    // start tries again and reports the cause.
    CompletableFuture<?> migration =
        CompletableFuture.runAsync(broker()::migrateLedger).exceptionally(failure -> null);
    try {
      openSites(settings);
    } finally {
      migration.join();
    }
  }

  private void openSites(Settings settings) {
    Settings common =
        settings
            .with("ISOBAR_ADDRESS", "")
            .with("ISOBAR_URL", "")
            .with("ISOBAR_PORT", "0")
            .with("ISOBAR_BROKER_URL", url().toString());
    for (int site = 0; site < config.federation().size(); site++) {
      Settings own = common.with("ISOBAR_SITE", config.federation().site(site).name());
      services.put(Address.node(site), NodeApplication.open(config, own));
      services.put(Address.balancer(site), BalancerApplication.open(config, own));
    }
  }

  /** The broker keeps its clock through a crash, so there is only ever one. */
  private PacedClock pacedClock() {
    return clocks.values().iterator().next();
  }

  private void join() {
    Pacing pacing =
        clock -> clocks.computeIfAbsent(clock, key -> new PacedClock(key, key.origin()));
    services.values().forEach(service -> service.transport().paceBy(pacing));
    BrokerService broker = broker();
    broker.start();
    await(broker::inService);
    services.values().forEach(Service::start);
    await(this::allJoined);
  }

  private boolean allJoined() {
    try {
      return broker().current().overview().sites().stream().allMatch(Overview.SiteView::alive);
    } catch (Unavailable | Overloaded busy) {
      return false;
    }
  }

  private void await(BooleanSupplier ready) {
    long deadline = System.nanoTime() + JOINING_LIMIT.toNanos();
    while (!ready.getAsBoolean()) {
      requireAlive();
      if (System.nanoTime() - deadline > 0) {
        throw new UncheckedIOException(
            new IOException("the services did not come up in " + JOINING_LIMIT.toSeconds() + " s"));
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS));
    }
  }

  private final class Switch implements SiteSwitch {
    @Override
    public void kill(int site) {
      service(Address.node(site)).crash();
      service(Address.balancer(site)).crash();
    }

    @Override
    public void revive(int site) {
      service(Address.node(site)).start();
      service(Address.balancer(site)).start();
    }
  }
}
