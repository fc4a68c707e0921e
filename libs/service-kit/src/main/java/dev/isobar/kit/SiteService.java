package dev.isobar.kit;

import dev.isobar.client.ModelClock;
import dev.isobar.core.message.Address;
import dev.isobar.core.runtime.MessagedReports;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.runtime.ReportChannel;
import dev.isobar.core.runtime.SiteMachine;
import dev.isobar.kit.host.Host;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.SiteProperties;
import dev.isobar.kit.wire.JoinResponse;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/**
 * A balancer or a node, live. Each incarnation joins the broker, and runs on the broker's clock.
 */
public final class SiteService extends Service<SiteService.Joined> {
  private static final Logger LOG = LoggerFactory.getLogger(SiteService.class);

  /** Builds the machine of one incarnation. */
  public interface MachineFactory {
    SiteMachine make(Host host, ReportChannel reports, JoinResponse joinResponse);
  }

  /** One incarnation. */
  public record Joined(Host host, SiteMachine machine) implements Service.Hosted {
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
  private final Duration grace;

  private final @Nullable URI advertisedUrl;

  public SiteService(
      Address.Role role, Parts parts, SiteProperties properties, MachineFactory factory) {
    super(new Address(role, properties.siteIn(parts.config())), parts, properties.brokers());
    this.factory = factory;
    this.grace = properties.graceTime();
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

  @Override
  protected void signOff() {
    running().ifPresent(this::awaitSignOff);
  }

  /** Before the web server stops, since the machine's messages come through it. */
  @Override
  protected int signOffPhase() {
    return SmartLifecycle.DEFAULT_PHASE;
  }

  private void awaitSignOff(Joined joined) {
    Host host = joined.host();
    long graceTicks = (TimeUnit.MICROSECONDS.convert(grace) + Recovery.TICK - 1) / Recovery.TICK;
    CountDownLatch over = new CountDownLatch(1);
    host.whenClosed(over::countDown);
    LOG.info("{} is signing off, with a grace of {} s", name(), grace.toSeconds());
    host.later(() -> joined.machine().signOff(host.recovery(), graceTicks, over::countDown));
    try {
      // The machine keeps this limit itself, unless its thread is stuck.
      long limit = (graceTicks + host.recovery().lostAfter() + 1) * Recovery.TICK;
      if (!over.await(limit, TimeUnit.MICROSECONDS)) {
        LOG.warn("{} could not finish signing off", name());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void rejoin(ModelClock outdated) {
    running()
        .map(Joined::host)
        .filter(host -> host.clock().equals(outdated))
        .ifPresent(
            host ->
                host.abandon(new Unavailable("the broker has a new speed, ledger or scenario")));
  }
}
