package dev.isobar.kit.host;

import dev.isobar.client.TimeSource;
import dev.isobar.core.runtime.Clock;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.runtime.Timer;
import dev.isobar.core.runtime.TimerQueue;
import java.util.ArrayDeque;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * A machine's clock, live. One thread takes turns: the timers that are due, each at its own time,
 * then what other threads posted, then what was deferred. Only posting and {@link #close} may be
 * done from other threads.
 */
public final class EventLoop implements Clock, AutoCloseable {
  private static final long TICK_NANOS = TimeUnit.MICROSECONDS.toNanos(Recovery.TICK);

  /** A loop that has fallen behind its timers must still run posted actions and send heartbeats. */
  private static final int MAX_INSTANTS_PER_TURN = 20_000;

  private final TimeSource clock;
  private final LongConsumer lateness;
  private final Mailbox mailbox;
  private final TimeSource.Hold due;
  private final TimerQueue timers = new TimerQueue();
  private final ArrayDeque<Runnable> deferred = new ArrayDeque<>();
  private final Offloads offloads = new Offloads();
  private long now;

  /**
   * Its time starts no earlier than {@code notBefore}, even if the wall clock was set back.
   *
   * @param lateness is told, in each turn, how long the oldest work has been due
   */
  public EventLoop(TimeSource clock, long notBefore, LongConsumer lateness) {
    this.clock = clock;
    this.lateness = lateness;
    this.due = clock.hold();
    this.mailbox = new Mailbox(clock.hold());
    this.now = Math.max(notBefore, clock.now());
  }

  public static ThreadFactory daemons(String namePrefix) {
    CustomizableThreadFactory threads = new CustomizableThreadFactory(namePrefix);
    threads.setDaemon(true);
    return threads;
  }

  /** Returns false if the mailbox is full. */
  public boolean post(Runnable action, int weight) {
    return post(action, weight, clock.now());
  }

  /** The same, for an action that has been due since a model time. */
  boolean post(Runnable action, int weight, long dueSince) {
    return mailbox.offer(action, weight, dueSince);
  }

  /** Runs an action in the next turn that is taken anyway, which is before the next tick. */
  void postForNextTurn(Runnable action) {
    mailbox.leave(action);
  }

  /** Takes turns on this thread until it is interrupted, or an action throws. */
  public void run(Runnable eachTick, Runnable afterTurn) throws InterruptedException {
    long tickAt = System.nanoTime() + TICK_NANOS;
    try {
      while (true) {
        settle();
        afterTurn.run();
        due.at(timers.nextTime());
        mailbox.await(Math.min(tickAt - System.nanoTime(), clock.nanosUntil(timers.nextTime())));
        long began = clock.now();
        due.at(Math.min(began, timers.nextTime()));
        Mailbox.Mail mail = mailbox.take();
        lateness.accept(began - Math.min(began, Math.min(mail.dueSince(), timers.nextTime())));
        advanceTo(clock.now());
        mail.actions().forEach(Runnable::run);
        if (System.nanoTime() - tickAt >= 0) {
          tickAt = System.nanoTime() + TICK_NANOS;
          eachTick.run();
        }
      }
    } finally {
      close();
    }
  }

  /** Stops the slow work, and lets a clock that waits for this loop go on. */
  @Override
  public void close() {
    offloads.close();
    mailbox.close();
    due.close();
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
    offloads.run(work, answered, failed).thenAccept(action -> post(action, 0));
  }
}
