package dev.isobar.broker;

import dev.isobar.broker.history.History;
import dev.isobar.broker.ledger.Database;
import dev.isobar.broker.ledger.LedgerReader;
import dev.isobar.broker.ledger.Places;
import dev.isobar.broker.ledger.Standby;
import dev.isobar.broker.metrics.BrokerMetrics;
import dev.isobar.broker.overview.Overview;
import dev.isobar.core.message.Address;
import dev.isobar.kit.Service;
import dev.isobar.kit.host.Overloaded;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.BrokerProperties;
import io.micrometer.core.instrument.Gauge;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.web.server.context.WebServerApplicationContext;

/** The broker, live. It is in service while it holds the ledger, and is the standby otherwise. */
public final class BrokerService extends Service<ActiveBroker> {
  private static final Logger LOG = LoggerFactory.getLogger(BrokerService.class);

  private final BrokerProperties properties;
  private final @Nullable URI ownUrl;
  private final Database database;
  private final BrokerMetrics metrics;
  private final RemoteEndpoints endpoints;
  private final @Nullable SiteSwitch siteSwitch;
  private volatile @Nullable Places places;
  private volatile @Nullable URI activeUrl;

  BrokerService(
      Parts parts,
      BrokerProperties properties,
      @Nullable URI ownUrl,
      Database database,
      @Nullable SiteSwitch siteSwitch) {
    super(Address.BROKER, parts, List.of());
    this.properties = properties;
    this.ownUrl = ownUrl;
    this.siteSwitch = siteSwitch;
    this.metrics = new BrokerMetrics(meters(), config().federation(), properties.speed());
    Gauge.builder(
            "isobar.clock.held.speed",
            () -> running().map(broker -> broker.host().time().heldSpeed()).orElse(Double.NaN))
        .description("Seconds of model time in a second, over the last few seconds")
        .register(meters());
    Gauge.builder(
            "isobar.policy.set.aside",
            () ->
                running().map(broker -> broker.anyPolicySetAside() ? 1.0 : 0.0).orElse(Double.NaN))
        .description("1 while a policy that hung, threw or is missing has been set aside")
        .register(meters());
    this.endpoints =
        new RemoteEndpoints(
            config().scenario().policies().policy(),
            properties.remoteEndpoints(),
            siteSwitch != null);
    this.database = database;
  }

  @Override
  protected ActiveBroker newIncarnation() {
    // Sites that share this process stopped with its predecessor.
    boolean sitesStopped = siteSwitch != null && places == null;
    URI other = null;
    try {
      migrateLedger();
      ActiveBroker broker =
          ActiveBroker.claim(
              database, transport(), properties, ownUrl, metrics, endpoints, sitesStopped);
      places = broker.places();
      return broker;
    } catch (Unavailable e) {
      if (e instanceof Standby && ownUrl != null) {
        other = LedgerReader.activeBroker(database).filter(url -> !url.equals(ownUrl)).orElse(null);
      }
      throw e;
    } finally {
      activeUrl = other;
    }
  }

  /** On a standby: where the active broker listens, if both have been given their URLs. */
  public Optional<URI> relayTarget() {
    return Optional.ofNullable(activeUrl);
  }

  @Override
  public boolean isReady() {
    return inService() || activeUrl != null;
  }

  @Override
  protected void signOff() {
    try {
      running().ifPresent(ActiveBroker::prepareHandOver);
    } catch (Unavailable | Overloaded e) {
      LOG.warn("could not tell the sites that it is stopping: {}", e.getMessage());
    }
    crash();
  }

  /** As soon as the web server has answered its last request. */
  @Override
  protected int signOffPhase() {
    return WebServerApplicationContext.GRACEFUL_SHUTDOWN_PHASE - 1;
  }

  /** Brings the ledger's tables up to date, which {@link #start} would otherwise do first. */
  public void migrateLedger() {
    database.migrate(config(), properties.sameSiteOrder());
  }

  /** Throws {@link Unavailable} on a standby. */
  public LedgerReader reader() {
    return new LedgerReader(database, current().places());
  }

  /** Names the places in stored jobs, also once the broker that gave them has stopped. */
  public Places places() {
    Places known = places;
    return known == null ? current().places() : known;
  }

  /** The past, up to a present that has just been read. */
  public History history(Overview present) {
    return new History(reader(), present);
  }

  public Optional<SiteSwitch> siteSwitch() {
    return Optional.ofNullable(siteSwitch);
  }
}
