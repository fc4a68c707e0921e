package dev.isobar.broker;

import dev.isobar.broker.api.Access;
import dev.isobar.broker.ledger.Database;
import dev.isobar.broker.ledger.LedgerReader;
import dev.isobar.broker.metrics.BrokerMetrics;
import dev.isobar.core.message.Address;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Listen;
import dev.isobar.kit.settings.Settings;
import dev.isobar.kit.web.Service;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The broker, live. It is in service while it holds the ledger, and is the standby otherwise. */
public final class BrokerService extends Service<ActiveBroker> {
  private final BrokerSettings settings;
  private final Access access;
  private final Database database;
  private final LedgerReader reader;
  private final BrokerMetrics metrics;
  private final @Nullable SiteSwitch siteSwitch;
  private boolean hasBeenActive;

  private BrokerService(
      FederationConfig blueprint, Settings given, Listen listen, @Nullable SiteSwitch siteSwitch) {
    super(Address.BROKER, blueprint, given.federationSecret(), List.of());
    this.settings = BrokerSettings.read(given, blueprint.federation());
    this.access = Access.read(given, listen);
    this.siteSwitch = siteSwitch;
    this.metrics = new BrokerMetrics(meters(), blueprint.federation(), settings.speed());
    this.database = Database.open(given);
    this.reader = new LedgerReader(database);
  }

  /** Listens as the settings say. The ledger is not touched until {@link #start}. */
  public static BrokerService open(
      FederationConfig blueprint, Settings settings, @Nullable SiteSwitch siteSwitch) {
    Listen listen = Listen.read(settings);
    BrokerService service = new BrokerService(blueprint, settings, listen, siteSwitch);
    service.listen(listen, BrokerApplication.class, BrokerApplication.PROPERTIES);
    return service;
  }

  @Override
  protected ActiveBroker incarnate() {
    // Sites that share this process stopped with its predecessor.
    boolean sitesStopped = siteSwitch != null && !hasBeenActive;
    ActiveBroker broker =
        ActiveBroker.claim(database, transport(), settings, metrics, sitesStopped);
    hasBeenActive = true;
    return broker;
  }

  /** Throws {@link Unavailable} on a standby, which takes no traffic. */
  public LedgerReader reader() {
    current();
    return reader;
  }

  public Access access() {
    return access;
  }

  public Optional<SiteSwitch> siteSwitch() {
    return Optional.ofNullable(siteSwitch);
  }

  @Override
  public void close() {
    super.close();
    database.close();
  }
}
