package dev.isobar.live.replay;

import dev.isobar.client.BrokerClient;
import dev.isobar.client.BrokerTime;
import dev.isobar.client.FederationInfo;
import dev.isobar.client.Secret;
import dev.isobar.client.TimeSource;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Someone's running federation. Its policies govern other people's jobs too, so they change only if
 * the command line names one, and only until the run is over.
 */
public final class RunningBroker implements ReplayTarget {
  private static final Duration QUICK_TIMEOUT = Duration.ofSeconds(2);

  /** Long enough for a restart, or for a standby to take over. */
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  /** What the command line asks for, as opposed to what the scenario's file says. */
  public record Overrides(@Nullable Double speed, boolean policy, boolean powerPolicy) {}

  private final URI url;
  private final @Nullable Secret token;
  private final BrokerClient quickClient;
  private final PolicyPair before;
  private final PolicyPair during;
  private final List<String> warnings;
  private final ReplayListener listener;

  private RunningBroker(
      URI url,
      @Nullable Secret token,
      FederationConfig config,
      Overrides overrides,
      ReplayListener listener)
      throws IOException, InterruptedException {
    this.url = url;
    this.token = token;
    this.listener = listener;
    this.quickClient = new BrokerClient(url, token, QUICK_TIMEOUT);
    requireSameFederation(quickClient.federation(), config, overrides.speed());
    PolicyPair written = config.scenario().policies();
    this.before = quickClient.policies().pair();
    this.during =
        new PolicyPair(
            overrides.policy() ? written.policy() : before.policy(),
            overrides.powerPolicy() ? written.powerPolicy() : before.powerPolicy());
    this.warnings = new ArrayList<>();
    if (!during.equals(written)) {
      warnings.add(
          "The broker ran "
              + describe(during)
              + ", where the scenario has "
              + describe(written)
              + ". Only --policy and --power-policy change a running broker's.");
    }
    if (!config.scenario().faults().isEmpty()) {
      warnings.add("The scenario's faults were left out: a running broker is never struck.");
    }
  }

  public static RunningBroker connect(
      URI url,
      @Nullable Secret token,
      FederationConfig config,
      Overrides overrides,
      ReplayListener listener)
      throws IOException, InterruptedException {
    RunningBroker broker = new RunningBroker(url, token, config, overrides, listener);
    if (!broker.during.equals(broker.before)) {
      broker.quickClient.changePolicies(broker.during);
      listener.policiesChanged(describe(broker.during));
      try {
        broker.client().awaitPolicies();
      } catch (IOException | InterruptedException e) {
        broker.close();
        throw e;
      }
    }
    return broker;
  }

  @Override
  public URI url() {
    return url;
  }

  @Override
  public BrokerClient client() {
    return new BrokerClient(url, token, TIMEOUT);
  }

  @Override
  public void begin() {}

  @Override
  public TimeSource clock() throws IOException, InterruptedException {
    return new BrokerTime(client());
  }

  @Override
  public void requireAlive() {}

  @Override
  public List<String> warnings() {
    return warnings;
  }

  /** Puts the old policies back, unless someone has chosen others meanwhile. */
  @Override
  public void close() throws IOException {
    try {
      if (!during.equals(before) && quickClient.policies().pair().equals(during)) {
        quickClient.changePolicies(before);
        listener.policiesRestored(describe(before));
      }
    } catch (IOException | InterruptedException e) {
      throw new IOException(
          "could not put the broker back to " + describe(before) + ": " + e.getMessage(), e);
    }
  }

  /** Such as {@code local with idle-timeout {after=60s}}. */
  private static String describe(PolicyPair pair) {
    return describe(pair.policy())
        + (pair.powerPolicy() == null ? "" : " with " + describe(pair.powerPolicy()));
  }

  private static String describe(PolicyChoice choice) {
    return choice.name() + (choice.parameters().isEmpty() ? "" : " " + choice.parameters());
  }

  private void requireSameFederation(
      FederationInfo running, FederationConfig config, @Nullable Double speed) {
    if (!config.digest().equals(running.digest())) {
      throw new BadInput(
          Table.printable(
              "the broker at "
                  + url
                  + " runs another federation: the sites, network or rules of its scenario, "
                  + running.scenario()
                  + " with sites "
                  + running.sites()
                  + ", are not those of this one. Leave out --broker to replay on a federation of"
                  + " its own"));
    }
    if (speed != null && speed != running.speed()) {
      throw new BadInput(
          "--speed: the broker at "
              + url
              + " runs at speed "
              + NumberFormats.plain(running.speed())
              + ", which only a restart changes. Leave out --speed, or --broker");
    }
  }
}
