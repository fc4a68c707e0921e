package dev.isobar.kit;

import dev.isobar.client.ModelClock;
import dev.isobar.core.message.Address;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.MessagedReports;
import dev.isobar.core.runtime.ReportChannel;
import dev.isobar.kit.host.Host;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.SiteProperties;
import dev.isobar.kit.wire.JoinResponse;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A balancer or a node, live. Each incarnation joins the broker, and runs on the broker's clock.
 */
public final class SiteService extends Service<SiteService.Joined> {
  /** Builds the machine of one incarnation. */
  public interface MachineFactory {
    Machine make(Host host, ReportChannel reports, JoinResponse joinResponse);
  }

  /** One incarnation. */
  public record Joined(Host host, Machine machine) implements Service.Hosted {
    @Override
    public void run() throws InterruptedException {
      host.run(machine, () -> {}, () -> {});
    }

    @Override
    public void close() {
      host.close();
    }
  }

  private final MachineFactory factory;

  private final @Nullable URI advertisedUrl;

  public SiteService(
      Address.Role role, Parts parts, SiteProperties properties, MachineFactory factory) {
    super(new Address(role, properties.siteIn(parts.config())), parts, properties.brokers());
    this.factory = factory;
    this.advertisedUrl = properties.advertisedUrl(parts.address());
    transport().whenOutdated(this::rejoin);
  }

  @Override
  protected URI advertisedUrl() {
    return advertisedUrl == null ? url() : advertisedUrl;
  }

  @Override
  protected Joined newIncarnation() {
    JoinResponse joinResponse = transport().join();
    Host host = new Host(transport(), Host.nextIncarnation(), joinResponse.clock(), 0);
    ReportChannel reports = new MessagedReports(config().federation(), host.environment());
    return new Joined(host, factory.make(host, reports, joinResponse));
  }

  private void rejoin(ModelClock outdated) {
    running()
        .map(Joined::host)
        .filter(host -> host.clock().equals(outdated))
        .ifPresent(host -> host.abandon(new Unavailable("the broker has a new speed or ledger")));
  }
}
