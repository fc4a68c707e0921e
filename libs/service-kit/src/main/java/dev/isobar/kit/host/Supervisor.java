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
  private static final long STOP_LIMIT_MILLIS = 250;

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
  private final boolean holdsNothing;
  private volatile String downReason = "it is starting";
  private volatile @Nullable Run run;

  /**
   * The factory throws {@link Unavailable} to be tried again, and {@link BadInput} to give up.
   *
   * @param holdsNothing whether an incarnation holds nothing that the next needs, such as a ledger.
   *     If so, a thread that does not stop is left behind, since a user's code may never return.
   */
  public Supervisor(String name, Supplier<I> factory, boolean holdsNothing) {
    this.name = name;
    this.holdsNothing = holdsNothing;
    this.factory = factory;
  }

  public synchronized void start() {
    if (run == null) {
      Run next = new Run();
      run = next;
      next.thread.start();
    }
  }

  /** Ends the incarnation without telling its peers, as a crash would. It can be started again. */
  public synchronized void stop() {
    Run last = run;
    if (last != null) {
      last.stop();
      run = null;
      downReason = "it has been stopped";
    }
  }

  /** Stops and starts, unless this thread is no longer the one that runs the service. */
  public synchronized void restart(Thread stuck) {
    Run last = run;
    if (last != null && last.thread.equals(stuck)) {
      stop();
      start();
    }
  }

  public Optional<I> running() {
    return Optional.ofNullable(run).map(present -> present.current);
  }

  /** The running incarnation, or an {@link Unavailable} that says why there is none. */
  public I current() {
    return running().orElseThrow(() -> new Unavailable(name + " is out of service: " + downReason));
  }

  /** Completes if no incarnation can ever run. */
  public CompletableFuture<Throwable> fatal() {
    return fatal;
  }

  /** One thread, from a start to a stop. */
  private final class Run {
    final Thread thread = new Thread(this::supervise, name);
    volatile @Nullable I current;
    private volatile boolean stopping;
    private String logged = "";

    Run() {
      thread.setDaemon(true);
    }

    void stop() {
      stopping = true;
      thread.interrupt();
      try {
        thread.join(holdsNothing ? STOP_LIMIT_MILLIS : 0);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      I abandoned = current;
      if (holdsNothing && abandoned != null) {
        abandoned.close();
      }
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
        if (!stopping) {
          downReason = String.valueOf(failure.getMessage());
          fatal.complete(failure);
        }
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
        if (!stopping) {
          downReason = "it is restarting after a failure";
          LOG.error("restarting after a failure", e);
        }
      } finally {
        current = null;
      }
    }

    /** The detail goes to the log only, because clients see the reason. */
    private void note(String reason, String detail) {
      if (stopping) {
        return;
      }
      downReason = reason;
      if (!reason.equals(logged)) {
        logged = reason;
        LOG.warn("out of service: {}{}", reason, detail);
      }
    }
  }
}
