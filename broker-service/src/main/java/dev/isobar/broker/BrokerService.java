package dev.isobar.broker;

import dev.isobar.broker.ledger.Database;
import dev.isobar.broker.ledger.LedgerReader;
import dev.isobar.broker.metrics.BrokerMetrics;
import dev.isobar.core.message.Address;
import dev.isobar.kit.Service;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.BrokerProperties;
import io.micrometer.core.instrument.Gauge;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The broker, live. It is in service while it holds the ledger, and is the standby otherwise. */
public final class BrokerService extends Service<ActiveBroker> {
  private final BrokerProperties properties;
  private final Database database;
  private final LedgerReader reader;
  private final BrokerMetrics metrics;
  private final @Nullable SiteSwitch siteSwitch;
  private boolean hasBeenActive;

  BrokerService(
      Parts parts,
      BrokerProperties properties,
      Database database,
      @Nullable SiteSwitch siteSwitch) {
    super(Address.BROKER, parts, List.of());
    this.properties = properties;
    this.siteSwitch = siteSwitch;
    this.metrics = new BrokerMetrics(meters(), config().federation(), properties.speed());
    Gauge.builder(
            "isobar.clock.held.speed",
            () -> running().map(broker -> broker.host().time().heldSpeed()).orElse(Double.NaN))
        .description("Seconds of model time in a second, over the last few seconds")
        .register(meters());
    this.database = database;
    this.reader = new LedgerReader(database);
  }

  @Override
  protected ActiveBroker newIncarnation() {
    // Sites that share this process stopped with its predecessor.
    boolean sitesStopped = siteSwitch != null && !hasBeenActive;
    ActiveBroker broker =
        ActiveBroker.claim(database, transport(), properties, metrics, sitesStopped);
    hasBeenActive = true;
    return broker;
  }

  /** Brings the ledger's tables up to date, which {@link #start} would otherwise do first. */
  public void migrateLedger() {
    database.migrate();
  }

  /** Throws {@link Unavailable} on a standby, which takes no traffic. */
  public LedgerReader reader() {
    current();
    return reader;
  }

  public Optional<SiteSwitch> siteSwitch() {
    return Optional.ofNullable(siteSwitch);
  }
}
