package dev.isobar.kit.web;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.BadInput;
import dev.isobar.kit.host.FrameFaults;
import dev.isobar.kit.host.Host;
import dev.isobar.kit.host.Supervisor;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.settings.Listen;
import dev.isobar.kit.settings.Secret;
import dev.isobar.kit.settings.Settings;
import dev.isobar.kit.wire.HttpTransport;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A live service: a web server, a transport, and one incarnation of its machine after another. */
public abstract class Service<I extends Service.Hosted> implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Service.class);

  /** An incarnation, and the host that its machine runs on. */
  public interface Hosted extends Supervisor.Incarnation {
    Host host();
  }

  private final Secret secret;
  private final PrometheusMeterRegistry meters =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final HttpTransport transport;
  private final Supervisor<I> supervisor;
  private volatile FrameFaults interference = FrameFaults.NONE;
  private volatile @Nullable WebServer server;

  protected Service(Address self, FederationConfig blueprint, Secret secret, List<URI> brokers) {
    this.secret = secret;
    this.transport = new HttpTransport(self, blueprint, secret, brokers, meters);
    this.supervisor = new Supervisor<>(blueprint.nameOf(self), this::incarnate);
  }

  /** Runs a service as its process's only one, and exits with 2 for bad settings or else 1. */
  @SuppressWarnings("SystemExitOutsideMain") // This is the body of the three main methods.
  public static void runAlone(Function<Settings, Service<?>> opening) {
    try {
      Service<?> service = opening.apply(Settings.ofEnvironment());
      Runtime.getRuntime().addShutdownHook(new Thread(service::close));
      LOG.info(
          "{} listens on {}", service.blueprint().nameOf(service.transport.self()), service.url());
      service.start();
      Throwable fatal = service.fatal().join();
      if (fatal instanceof BadInput bad) {
        throw bad;
      }
      LOG.error("cannot go on", fatal);
      System.exit(1);
    } catch (BadInput bad) {
      System.err.println("isobar: " + bad.getMessage());
      System.exit(2);
    }
  }

  /** Makes the next incarnation, or throws as {@link Supervisor} expects. */
  protected abstract I incarnate();

  /** Starts the Spring context. The machine waits for {@link #start}. */
  protected final void listen(Listen listen, Class<?> application, Map<String, Object> properties) {
    List.of(
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(meters));
    try {
      server = new WebServer(this, listen, application, properties);
      transport.listeningAt(url());
    } catch (RuntimeException e) {
      close();
      throw e;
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

  public final void sufferFrom(FrameFaults faults) {
    interference = faults;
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

  public final URI url() {
    return requireNonNull(server).url();
  }

  public final FederationConfig blueprint() {
    return transport.blueprint();
  }

  public final HttpTransport transport() {
    return transport;
  }

  public final PrometheusMeterRegistry meters() {
    return meters;
  }

  final Secret secret() {
    return secret;
  }

  final boolean receive(byte[] parcel) {
    return transport.receive(parcel, current().host(), interference);
  }

  @Override
  public void close() {
    supervisor.stop();
    transport.close();
    WebServer listening = server;
    if (listening != null) {
      listening.close();
    }
    meters.close();
  }
}
