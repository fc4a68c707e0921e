package dev.isobar.kit.host;

import dev.isobar.core.model.BadInput;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one incarnation of a service running, on a thread of its own. After any failure it does
 * what a crash would: it drops the incarnation with its memory, and starts the next.
 */
public final class Supervisor<I extends Supervisor.Incarnation> {
  private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
  private static final long PAUSE_MILLIS = 250;

  /** One run of a service, from a start to a crash or a stop. */
  public interface Incarnation extends AutoCloseable {
    /** Returns only by throwing. */
    void run() throws InterruptedException;

    @Override
    void close();
  }

  private final String name;
  private final Supplier<I> factory;
  private final CompletableFuture<Throwable> fatal = new CompletableFuture<>();
  private volatile @Nullable I current;
  private volatile String downReason = "it is starting";
  private volatile boolean stopping;
  private @Nullable Thread thread;
  private String logged = "";

  /** The factory throws {@link Unavailable} to be tried again, and {@link BadInput} to give up. */
  public Supervisor(String name, Supplier<I> factory) {
    this.name = name;
    this.factory = factory;
  }

  public synchronized void start() {
    if (thread == null) {
      stopping = false;
      thread = new Thread(this::supervise, name);
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Ends the incarnation without telling its peers, as a crash would. It can be started again. */
  public synchronized void stop() {
    if (thread != null) {
      stopping = true;
      thread.interrupt();
      try {
        thread.join();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      thread = null;
      downReason = "it has been stopped";
    }
  }

  public Optional<I> running() {
    return Optional.ofNullable(current);
  }

  /** The running incarnation, or an {@link Unavailable} that says why there is none. */
  public I current() {
    return running().orElseThrow(() -> new Unavailable(name + " is out of service: " + downReason));
  }

  /** Completes if no incarnation can ever run. */
  public CompletableFuture<Throwable> fatal() {
    return fatal;
  }

  private void supervise() {
    try {
      while (!stopping) {
        runIncarnation();
        Thread.sleep(PAUSE_MILLIS);
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    } catch (BadInput | Error failure) {
      downReason = String.valueOf(failure.getMessage());
      fatal.complete(failure);
    }
  }

  private void runIncarnation() throws InterruptedException {
    try (I incarnation = factory.get()) {
      current = incarnation;
      if (!logged.isEmpty()) {
        LOG.info("in service");
        logged = "";
      }
      if (!stopping) {
        incarnation.run();
      }
    } catch (BadInput e) {
      throw e;
    } catch (Unavailable e) {
      note(
          String.valueOf(e.getMessage()),
          e.getCause() == null ? "" : ": " + e.getCause().getMessage());
    } catch (RuntimeException e) {
      downReason = "it is restarting after a failure";
      LOG.error("restarting after a failure", e);
    } finally {
      current = null;
    }
  }

  /** The detail goes to the log only, because clients see the reason. */
  private void note(String reason, String detail) {
    downReason = reason;
    if (!reason.equals(logged) && !stopping) {
      logged = reason;
      LOG.warn("out of service: {}{}", reason, detail);
    }
  }
}
