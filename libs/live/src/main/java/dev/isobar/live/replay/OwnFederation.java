package dev.isobar.live.replay;

import dev.isobar.client.BrokerClient;
import dev.isobar.client.TimeSource;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Settings;
import dev.isobar.live.LiveFederation;
import java.net.URI;
import java.util.List;

/** A federation for one run, in this process, on free ports and with a temporary ledger. */
public final class OwnFederation implements ReplayTarget {

  private final LiveFederation federation;

  private OwnFederation(LiveFederation federation) {
    this.federation = federation;
  }

  public static OwnFederation start(FederationConfig config, double speed) {

    // The environment is not read: its port, ledger and database belong to other brokers.
    Settings settings = Settings.NONE.with("ISOBAR_SPEED", Double.toString(speed));
    // Model time stands at 0, so that the run finds the sites as a simulation does.
    return new OwnFederation(LiveFederation.startPaused(config, settings));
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
    federation.startClock();
  }

  @Override
  public TimeSource clock() {
    return federation.clock();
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
