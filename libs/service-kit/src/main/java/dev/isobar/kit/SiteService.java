package dev.isobar.kit;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.MessagedReports;
import dev.isobar.core.runtime.ReportChannel;
import dev.isobar.kit.host.Host;
import dev.isobar.kit.host.ModelClock;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Listen;
import dev.isobar.kit.settings.Secret;
import dev.isobar.kit.settings.Settings;
import dev.isobar.kit.web.Service;
import dev.isobar.kit.wire.HttpCaller;
import dev.isobar.kit.wire.JoinResponse;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A balancer or a node, live. Each incarnation joins the broker, and runs on the broker's clock.
 */
public final class SiteService extends Service<SiteService.Joined> {
  /** Builds the machine of one incarnation. */
  public interface MachineMaker {
    Machine make(Host host, ReportChannel reports, JoinResponse terms, MeterRegistry meters);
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

  private final MachineMaker maker;

  private SiteService(
      Address self,
      FederationConfig blueprint,
      Secret secret,
      List<URI> brokers,
      MachineMaker maker) {
    super(self, blueprint, secret, brokers);
    this.maker = maker;
  }

  /** Listens as the settings say. The machine waits for {@link #start}. */
  public static SiteService open(
      Class<?> application,
      Address.Role role,
      FederationConfig blueprint,
      Settings settings,
      MachineMaker maker) {
    Address self =
        new Address(role, blueprint.site("ISOBAR_SITE", settings.required("ISOBAR_SITE")));
    List<URI> brokers =
        settings.list("ISOBAR_BROKER_URL").stream()
            .map(url -> HttpCaller.baseUrl("ISOBAR_BROKER_URL", url))
            .toList();
    InvalidField.require(!brokers.isEmpty(), "ISOBAR_BROKER_URL", "must be set");
    Listen listen = Listen.read(settings);
    Optional<URI> ownUrl =
        settings.text("ISOBAR_URL").map(url -> HttpCaller.baseUrl("ISOBAR_URL", url));
    InvalidField.require(
        ownUrl.isPresent() || !listen.address().isAnyLocalAddress(),
        "ISOBAR_URL",
        "must say how other services reach this one, since it listens on every address");

    SiteService service =
        new SiteService(self, blueprint, settings.federationSecret(), brokers, maker);
    service.listen(listen, application, Map.of("spring.web.resources.add-mappings", false));
    ownUrl.ifPresent(service.transport()::listeningAt);
    service.transport().whenOutdated(service::rejoin);
    return service;
  }

  @Override
  protected Joined incarnate() {
    JoinResponse terms = transport().join();
    Host host = new Host(transport(), Host.nextIncarnation(), terms.clock(), 0);
    ReportChannel reports = new MessagedReports(blueprint().federation(), host.environment());
    return new Joined(host, maker.make(host, reports, terms, meters()));
  }

  private void rejoin(ModelClock outdated) {
    running()
        .map(Joined::host)
        .filter(host -> host.clock().equals(outdated))
        .ifPresent(host -> host.abandon(new Unavailable("the broker has a new speed or ledger")));
  }
}
