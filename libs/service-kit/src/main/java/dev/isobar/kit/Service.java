package dev.isobar.kit;

import static java.util.Objects.requireNonNull;

import dev.isobar.client.ModelClock;
import dev.isobar.client.Secret;
import dev.isobar.core.message.Address;
import dev.isobar.kit.host.FrameBatch;
import dev.isobar.kit.host.FrameFaults;
import dev.isobar.kit.host.Host;
import dev.isobar.kit.host.Supervisor;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.ListenAddress;
import dev.isobar.kit.wire.HttpTransport;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.web.server.context.WebServerInitializedEvent;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextAware;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;

/** A live service: a transport, and one incarnation of its machine after another. */
public abstract class Service<I extends Service.Hosted>
    implements ApplicationContextAware,
        ApplicationListener<WebServerInitializedEvent>,
        DisposableBean,
        AutoCloseable {
  /** An incarnation, and the host that its machine runs on. */
  public interface Hosted extends Supervisor.Incarnation {
    Host host();
  }

  /** What every service is built from. */
  public record Parts(
      FederationConfig config, Secret secret, ListenAddress address, MeterRegistry meters) {}

  private final Parts parts;
  private final HttpTransport transport;
  private final Supervisor<I> supervisor;
  private volatile FrameFaults faults = FrameFaults.NONE;
  private volatile @Nullable ConfigurableApplicationContext context;
  private volatile @Nullable URI url;

  protected Service(Address self, Parts parts, List<URI> brokers) {
    this.parts = parts;
    this.transport =
        new HttpTransport(
            self, parts.config(), parts.secret(), brokers, parts.meters(), this::acknowledged);
    this.supervisor =
        new Supervisor<>(
            parts.config().nameOf(self), this::newIncarnation, !self.equals(Address.BROKER));
  }

  /** Makes the next incarnation, or throws as {@link Supervisor} expects. */
  protected abstract I newIncarnation();

  /** Hands its work over before the application ends, and returns within a bounded time. */
  protected abstract void signOff();

  /** The lifecycle phase in which to {@link #signOff}. Higher phases stop first. */
  protected abstract int signOffPhase();

  /** Whether requests can be served here. */
  public boolean isReady() {
    return inService();
  }

  /** How other services reach this one. */
  protected URI advertisedUrl() {
    return url();
  }

  @Override
  public final void setApplicationContext(ApplicationContext own) {
    context = (ConfigurableApplicationContext) own;
  }

  @Override
  public final void onApplicationEvent(WebServerInitializedEvent event) {
    // The server of a management port has a namespace.
    if (event.getApplicationContext().getServerNamespace() == null) {
      url = parts.address().url(event.getWebServer().getPort());
      transport.listeningAt(advertisedUrl());
    }
  }

  /** Starts the machine, also after a {@link #crash}. */
  public final void start() {
    supervisor.start();
  }

  /** Stops the machine, which loses its memory. The port stays open, and answers 503. */
  public final void crash() {
    supervisor.stop();
  }

  /** Starts the machine afresh, if this thread still runs it. The thread is left behind. */
  public final void restart(Thread stuck) {
    supervisor.restart(stuck);
  }

  public final void injectFaults(FrameFaults frameFaults) {
    faults = frameFaults;
  }

  public final boolean inService() {
    return supervisor.running().isPresent();
  }

  public final Optional<I> running() {
    return supervisor.running();
  }

  /** Throws {@link Unavailable} if no incarnation is running. */
  public final I current() {
    return supervisor.current();
  }

  /** Completes, with the cause, if the service can never run. */
  public final CompletableFuture<Throwable> fatal() {
    return supervisor.fatal();
  }

  /** Such as {@code broker} or {@code eu/node}. */
  public final String name() {
    return config().nameOf(transport.self());
  }

  /** How this machine reaches the service. */
  public final URI url() {
    return requireNonNull(url);
  }

  public final FederationConfig config() {
    return parts.config();
  }

  public final HttpTransport transport() {
    return transport;
  }

  public final MeterRegistry meters() {
    return parts.meters();
  }

  final byte[] receive(byte[] frameBatch) {
    return transport.receive(frameBatch, current().host(), faults);
  }

  private void acknowledged(ModelClock clock, FrameBatch.Sent sent) {
    running()
        .map(Hosted::host)
        .filter(host -> host.clock().equals(clock))
        .ifPresent(host -> host.deliverAcknowledgement(sent, faults));
  }

  /** Spring calls this after the web server has answered its last request. */
  @Override
  public final void destroy() {
    supervisor.stop();
    transport.close();
  }

  /** Shuts the whole application down. */
  @Override
  public final void close() {
    requireNonNull(context).close();
  }
}
