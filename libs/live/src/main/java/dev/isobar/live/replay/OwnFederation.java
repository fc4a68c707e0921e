package dev.isobar.live.replay;

import dev.isobar.client.BrokerClient;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.live.LiveFederation;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** A federation for one run, in this process, on free ports and with a temporary ledger. */
public final class OwnFederation implements ReplayTarget {
  /** Model time stands at 0 meanwhile, so that the run finds the sites as a simulation does. */
  private static final Duration COUNTDOWN = Duration.ofSeconds(4);

  private static final Duration COUNTDOWN_PER_SITE = Duration.ofMillis(200);

  private final LiveFederation federation;

  private OwnFederation(LiveFederation federation) {
    this.federation = federation;
  }

  public static OwnFederation start(FederationConfig config, double speed) {
    Duration countdown =
        COUNTDOWN.plus(COUNTDOWN_PER_SITE.multipliedBy(config.federation().size()));
    // The environment is not read: its port, ledger and database belong to other brokers.
    Settings settings =
        Settings.NONE
            .with("ISOBAR_SPEED", Double.toString(speed))
            .with("ISOBAR_COUNTDOWN", countdown.toMillis() + "ms");
    return new OwnFederation(LiveFederation.start(config, settings));
  }

  @Override
  public URI url() {
    return federation.url();
  }

  @Override
  public BrokerClient client() {
    return federation.client();
  }

  @Override
  public void begin() {
    federation.startFaults();
  }

  @Override
  public void requireAlive() {
    federation.requireAlive();
  }

  @Override
  public List<String> warnings() {
    return List.of();
  }

  @Override
  public void close() {
    federation.close();
  }
}
