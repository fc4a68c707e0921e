package dev.isobar.kit.wire;

import static java.util.Objects.requireNonNull;

import dev.isobar.client.HttpCaller;
import dev.isobar.client.ModelClock;
import dev.isobar.client.Secret;
import dev.isobar.client.TimeSource;
import dev.isobar.core.link.Frame;
import dev.isobar.core.message.Address;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.kit.host.FrameBatch;
import dev.isobar.kit.host.FrameFaults;
import dev.isobar.kit.host.Host;
import dev.isobar.kit.host.Lateness;
import dev.isobar.kit.host.Pacing;
import dev.isobar.kit.host.ProcessThreads;
import dev.isobar.kit.host.Transport;
import dev.isobar.kit.host.Unavailable;
import dev.isobar.kit.settings.FederationConfig;
import dev.isobar.kit.web.Conflict;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.json.JsonMapper;

/** Sends one service's frames to the others. It outlives the service's incarnations. */
public final class HttpTransport implements Transport, AutoCloseable {
  public static final String FRAMES_PATH = "/internal/frames";
  public static final String STATE_PATH = "/internal/state";
  public static final String JOIN_PATH = "/internal/terms";

  /** Tasks' snapshots can make a batch far larger than its count of frames suggests. */
  private static final int SPLIT_ABOVE_BYTES = 4 << 20;

  /** Under {@code up}, the first such request starts the rest of a site's application. */
  private static final Duration STATE_TIME_LIMIT = Duration.ofSeconds(5);

  private static final Logger LOG = LoggerFactory.getLogger(HttpTransport.class);

  private final Address self;
  private final FederationConfig config;
  private final MeterRegistry meters;
  private final WireFormat format;
  private final HttpCaller http;
  private final HttpCaller patientHttp;
  private final Directory directory;
  private final PeerResilience resilience;
  private final Map<Address, PeerQueue> queues = new ConcurrentHashMap<>();
  private final Executor senders;
  private final BiConsumer<ModelClock, FrameBatch.Sent> onAcknowledgement;
  private final Lateness lateness;
  private volatile boolean hasJoined;
  private volatile boolean closed;
  private volatile Pacing pacing = Pacing.NONE;
  private volatile @Nullable URI ownUrl;
  private volatile Consumer<ModelClock> onOutdated = clock -> {};

  /** The listener gets each acknowledgement that comes in the answer to a batch. */
  public HttpTransport(
      Address self,
      FederationConfig config,
      Secret secret,
      List<URI> brokers,
      MeterRegistry meters,
      BiConsumer<ModelClock, FrameBatch.Sent> onAcknowledgement) {
    this.self = self;
    this.config = config;
    this.meters = meters;
    this.format = new WireFormat(config.catalog());
    this.http = new HttpCaller(secret, PeerResilience.TIME_LIMIT);
    this.patientHttp = new HttpCaller(secret, STATE_TIME_LIMIT);
    this.directory = new Directory(brokers, this::fetchDirectory, System::nanoTime);
    this.onAcknowledgement = onAcknowledgement;
    // Enough that no peer waits for a thread, even if all the others hang.
    this.senders =
        ProcessThreads.senders(PeerResilience.CALLS_PER_PEER * 2 * config.federation().size());
    this.resilience = new PeerResilience(ProcessThreads.timer(), meters);
    this.lateness = new Lateness(self, System::nanoTime);
    Gauge.builder("isobar.lateness.seconds", () -> Time.toSeconds(lateness.own()))
        .description("Longest model time that a timer or message waited, in the last 10 s")
        .register(meters);
  }

  /** To be called before the first incarnation is made. */
  public void paceBy(Pacing shared) {
    pacing = shared;
  }

  @Override
  public TimeSource timeOf(ModelClock clock) {
    return pacing.timeOf(clock);
  }

  @Override
  public Lateness lateness() {
    return lateness;
  }

  /** To be called before the first frame is sent. */
  public void listeningAt(URI url) {
    ownUrl = url;
  }

  /** The listener gets a clock that the broker has refused, because it now has another. */
  public void whenOutdated(Consumer<ModelClock> listener) {
    onOutdated = listener;
  }

  @Override
  public Address self() {
    return self;
  }

  @Override
  public FederationConfig config() {
    return config;
  }

  public WireFormat format() {
    return format;
  }

  public Directory directory() {
    return directory;
  }

  /**
   * Asks the broker for the clock and policies. Throws {@link BadInput} if it is refused.
   *
   * <p>A service with another scenario than the broker's waits, since the broker may be next to be
   * replaced. One that has joined before is itself out of date, and ends so that it is started
   * anew.
   */
  public JoinResponse join() {
    HttpCaller.Answer answer;
    try {
      answer = call(Address.BROKER, "GET", JOIN_PATH + "?digest=" + config.digest(), null);
    } catch (IOException | Unavailable e) {
      throw new Unavailable("it is waiting for the broker", e);
    }
    if (!answer.ok()) {
      String refusal = "the broker refuses " + config.nameOf(self) + ": " + answer.problem();
      throw answer.status() == HttpURLConnection.HTTP_CONFLICT && !hasJoined
          ? new Unavailable(refusal)
          : new BadInput(refusal);
    }
    hasJoined = true;
    return format.read(answer.body(), JoinResponse.class);
  }

  /** Blocks. Throws {@link Unavailable} if the broker has not taken the report. */
  public void report(FaultReport report) {
    try {
      HttpCaller.Answer answer =
          call(Address.BROKER, "POST", FaultReport.PATH, format.write(report));
      if (!answer.ok()) {
        throw new Unavailable(answer.problem());
      }
    } catch (IOException e) {
      throw new Unavailable("the broker does not answer", e);
    }
  }

  /** Asks a node or balancer what it holds. The exception says why it did not tell. */
  public <T> T stateOf(Address service, Class<T> type) throws IOException {
    HttpCaller.Answer answer = patientHttp.get(directory.find(service), STATE_PATH);
    if (!answer.ok()) {
      throw new IOException(answer.problem());
    }
    return JsonMapper.shared().readValue(answer.body(), type);
  }

  @Override
  public void send(Address to, ModelClock clock, List<FrameBatch.Sent> frames) {
    queues.computeIfAbsent(to, this::queueFor).add(clock, frames);
  }

  /** Waits, within the limit, until the frames to these peers have been taken or given up. */
  public void flush(Predicate<Address> peers, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    queues.forEach(
        (peer, queue) -> {
          while (peers.test(peer) && !queue.isIdle() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
          }
        });
  }

  /** Hands a peer's batch to the host. Returns the body of the answer, which may be empty. */
  public byte[] receive(byte[] body, Host host, FrameFaults faults) {
    FrameBatch batch = format.read(body, FrameBatch.class);
    if (!host.clock().equals(batch.clock())) {
      throw new Conflict("clock", "the frames belong to another run; join again");
    }
    if (!self.equals(batch.to())) {
      throw new Unavailable("another service listens here now");
    }
    for (FrameBatch.Sent sent : batch.frames()) {
      Address from = sent.frame().from();
      InvalidField.requireBetween("from", from.index(), 0, 2.0 * config.federation().size());
    }
    if (batch.frames().isEmpty()) {
      return new byte[0];
    }
    Frame first = batch.frames().get(0).frame();
    directory.learn(new Directory.Listing(first.from(), first.incarnation(), batch.replyTo()));
    lateness.reported(first.from(), batch.lateness());
    host.deliver(batch.frames(), faults);
    return host.takeAcknowledgement(first.from()).map(format::write).orElse(new byte[0]);
  }

  @Override
  public void close() {
    closed = true;
  }

  private List<Directory.Listing> fetchDirectory(URI broker) throws IOException {
    HttpCaller.Answer answer = http.get(broker, Directory.PATH);
    return answer.ok() ? List.of(format.read(answer.body(), Directory.Listing[].class)) : List.of();
  }

  private PeerQueue queueFor(Address to) {
    String peer = config.nameOf(to);
    return new PeerQueue(
        (clock, frames) -> {
          FrameBatch batch =
              new FrameBatch(clock, to, requireNonNull(ownUrl), lateness.own(), frames);
          return resilience.around(
              peer, () -> CompletableFuture.runAsync(() -> post(batch), senders));
        },
        this::timeOf,
        ProcessThreads.timer(),
        Counter.builder("isobar.frames.sent")
            .description("Frames that a peer has taken")
            .tag("peer", peer)
            .register(meters),
        Counter.builder("isobar.frames.dropped")
            .description("Frames given up, to be sent again")
            .tag("peer", peer)
            .register(meters));
  }

  private void post(FrameBatch batch) {
    if (closed) {
      throw new Unavailable("this service has shut down");
    }
    byte[] body = format.write(batch);
    if (body.length > SPLIT_ABOVE_BYTES && batch.frames().size() > 1) {
      batch.halves().forEach(this::post);
      return;
    }
    try {
      HttpCaller.Answer answer = call(batch.to(), "POST", FRAMES_PATH, body);
      if (answer.status() == HttpURLConnection.HTTP_CONFLICT) {
        if (batch.to().equals(Address.BROKER)) {
          onOutdated.accept(batch.clock());
        }
        throw new Unavailable("it belongs to another run");
      }
      if (!answer.ok()) {
        LOG.error("{} refuses frames: {}", config.nameOf(batch.to()), answer.problem());
        throw new IOException(answer.problem());
      }
      if (answer.body().length > 0) {
        onAcknowledgement.accept(batch.clock(), format.read(answer.body(), FrameBatch.Sent.class));
      }
    } catch (IOException e) {
      throw new CompletionException(e);
    }
  }

  private HttpCaller.Answer call(Address to, String method, String path, byte @Nullable [] body)
      throws IOException {
    URI url = directory.find(to);
    try {
      HttpCaller.Answer answer = http.call(method, url, path, body);
      if (answer.status() == HttpStatus.TOO_MANY_REQUESTS.value()
          || answer.status() >= HttpURLConnection.HTTP_INTERNAL_ERROR) {
        throw new Unavailable(answer.problem());
      }
      return answer;
    } catch (IOException | Unavailable e) {
      directory.failed(to, url);
      throw e;
    }
  }
}
