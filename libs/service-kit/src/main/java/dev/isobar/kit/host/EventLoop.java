package dev.isobar.kit.host;

import dev.isobar.client.ModelClock;
import dev.isobar.core.runtime.Clock;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.runtime.Timer;
import dev.isobar.core.runtime.TimerQueue;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * A machine's clock, live. One thread takes turns: the timers that are due, each at its own time,
 * then what other threads posted, then what was deferred. Only {@link #post} may be called from
 * other threads.
 */
public final class EventLoop implements Clock {
  private static final long TICK_NANOS = TimeUnit.MICROSECONDS.toNanos(Recovery.TICK);

  /** A loop that has fallen behind its timers must still run posted actions and send heartbeats. */
  private static final int MAX_INSTANTS_PER_TURN = 20_000;

  private static final int OFFLOAD_THREADS = 8;
  private static final int MAX_OFFLOADED = 1000;
  private static final long OFFLOAD_LIMIT_SECONDS = 2;

  private final ModelClock clock;
  private final Mailbox mailbox = new Mailbox();
  private final TimerQueue timers = new TimerQueue();
  private final ArrayDeque<Runnable> deferred = new ArrayDeque<>();
  private final ExecutorService offloadPool =
      new ThreadPoolExecutor(
          OFFLOAD_THREADS,
          OFFLOAD_THREADS,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MAX_OFFLOADED),
          daemons("offload-"));
  private long now;

  /** Its time starts no earlier than {@code notBefore}, even if the wall clock was set back. */
  public EventLoop(ModelClock clock, long notBefore) {
    this.clock = clock;
    this.now = Math.max(notBefore, clock.now());
  }

  public static ThreadFactory daemons(String namePrefix) {
    CustomizableThreadFactory threads = new CustomizableThreadFactory(namePrefix);
    threads.setDaemon(true);
    return threads;
  }

  /** Returns false if the mailbox is full. */
  public boolean post(Runnable action, int weight) {
    return mailbox.offer(action, weight);
  }

  /** Takes turns on this thread until it is interrupted, or an action throws. */
  public void run(Runnable eachTick, Runnable afterTurn) throws InterruptedException {
    long tickAt = System.nanoTime() + TICK_NANOS;
    try {
      while (true) {
        settle();
        afterTurn.run();
        List<Runnable> actions =
            mailbox.take(Math.min(tickAt - System.nanoTime(), clock.nanosUntil(timers.nextTime())));
        advanceTo(clock.now());
        actions.forEach(Runnable::run);
        if (System.nanoTime() - tickAt >= 0) {
          tickAt = System.nanoTime() + TICK_NANOS;
          eachTick.run();
        }
      }
    } finally {
      offloadPool.shutdownNow();
    }
  }

  private void advanceTo(long target) {
    for (int instants = 0; timers.nextTime() <= target; instants++) {
      if (instants == MAX_INSTANTS_PER_TURN) {
        return;
      }
      now = timers.nextTime();
      settle();
    }
    now = Math.max(now, target);
  }

  /** Does all that is due in this instant. */
  private void settle() {
    while (timers.nextTime() <= now || !deferred.isEmpty()) {
      if (timers.nextTime() <= now) {
        timers.ringNext();
      } else {
        deferred.removeFirst().run();
      }
    }
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public void at(long time, Timer timer) {
    timers.add(Math.max(time, now), timer);
  }

  @Override
  public void defer(Runnable action) {
    deferred.addLast(action);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the two consumers.
  public <T> void offload(Callable<T> work, Consumer<T> answered, Consumer<Exception> failed) {
    CompletableFuture<Runnable> outcome = new CompletableFuture<>();
    try {
      Future<?> working =
          offloadPool.submit(() -> outcome.complete(attempt(work, answered, failed)));
      Runnable late =
          () -> {
            working.cancel(true);
            failed.accept(new TimeoutException("no answer in " + OFFLOAD_LIMIT_SECONDS + " s"));
          };
      outcome
          .completeOnTimeout(late, OFFLOAD_LIMIT_SECONDS, TimeUnit.SECONDS)
          .thenAccept(action -> post(action, 0));
    } catch (RejectedExecutionException e) {
      defer(() -> failed.accept(new Overloaded("too much slow work is waiting")));
    }
  }

  private static <T> Runnable attempt(
      Callable<T> work, Consumer<T> answered, Consumer<Exception> failed) {
    try {
      T answer = work.call();
      return () -> answered.accept(answer);
    } catch (Exception e) {
      return () -> failed.accept(e);
    }
  }
}
