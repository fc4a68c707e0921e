package dev.isobar.cli.replay;

import dev.isobar.broker.api.FederationInfo;
import dev.isobar.cli.up.BrokerClient;
import dev.isobar.client.Secret;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.text.NumberFormats;
import dev.isobar.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Someone's running federation. Its policies govern other people's jobs too, so they change only if
 * the command line names one, and only until the run is over.
 */
final class RunningBroker implements ReplayTarget {
  private static final Duration PATIENCE_AT_FIRST = Duration.ofSeconds(2);

  /** Long enough for a restart, or for a standby to take over. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** What the command line asks for, as opposed to what the scenario's file says. */
  record Overrides(@Nullable Double speed, boolean policy, boolean powerPolicy) {}

  private final URI url;
  private final @Nullable Secret token;
  private final BrokerClient impatient;
  private final PolicyPair before;
  private final PolicyPair during;
  private final List<String> warnings;
  private final PrintWriter err;

  private RunningBroker(
      URI url, @Nullable Secret token, FederationConfig config, Overrides overrides, PrintWriter err)
      throws IOException, InterruptedException {
    this.url = url;
    this.token = token;
    this.err = err;
    this.impatient = new BrokerClient(url, token, PATIENCE_AT_FIRST);
    requireFit(impatient.federation(), config, overrides.speed());
    PolicyPair written = config.scenario().policies();
    this.before = Policies.at(impatient).pair();
    this.during =
        new PolicyPair(
            overrides.policy() ? written.policy() : before.policy(),
            overrides.powerPolicy() ? written.powerPolicy() : before.powerPolicy());
    this.warnings = new ArrayList<>();
    if (!during.equals(written)) {
      warnings.add(
          "The broker ran "
              + Policies.describe(during)
              + ", where the scenario has "
              + Policies.describe(written)
              + ". Only --policy and --power-policy change a running broker's.");
    }
    if (!config.scenario().faults().isEmpty()) {
      warnings.add("The scenario's faults were left out: a running broker is never struck.");
    }
  }

  static RunningBroker visit(
      URI url, @Nullable Secret token, FederationConfig config, Overrides overrides, PrintWriter err)
      throws IOException, InterruptedException {
    RunningBroker broker = new RunningBroker(url, token, config, overrides, err);
    if (!broker.during.equals(broker.before)) {
      broker.change(broker.during, "Until this run ends, all of the broker's jobs are under ");
    }
    return broker;
  }

  @Override
  public URI url() {
    return url;
  }

  @Override
  public BrokerClient client() {
    return new BrokerClient(url, token, PATIENCE);
  }

  @Override
  public void begin() {}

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
      if (!during.equals(before) && Policies.at(impatient).pair().equals(during)) {
        change(before, "The broker is back to ");
      }
    } catch (IOException | InterruptedException e) {
      throw new IOException(
          "could not put the broker back to " + Policies.describe(before) + ": " + e.getMessage(),
          e);
    }
  }

  private void change(PolicyPair pair, String announcement)
      throws IOException, InterruptedException {
    Policies.put(impatient, pair);
    err.println(announcement + Table.printable(Policies.describe(pair)) + ".");
    err.flush();
  }

  private void requireFit(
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
