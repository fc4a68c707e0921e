package dev.isobar.simulator;

import dev.isobar.core.runtime.Clock;
import dev.isobar.core.runtime.Timer;
import dev.isobar.core.runtime.TimerQueue;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The clock of a simulation. In one instant: timers, then messages, then deferred actions. */
final class VirtualTime implements Clock {
  /** A message on its way. */
  abstract static class Delivery {
    private @Nullable Delivery next;

    abstract void arrive();
  }

  private final TimerQueue timers = new TimerQueue();
  private final ArrayDeque<Runnable> deferred = new ArrayDeque<>();

  /** Most messages have no delay, and a plain list is much cheaper for them than the heap. */
  private @Nullable Delivery first;

  private @Nullable Delivery last;
  private long now;
  private boolean paused;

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

  void deliverAfter(long delay, Delivery delivery) {
    if (delay == 0) {
      append(delivery);
    } else {
      // Joining the list on arrival puts it behind the timers of that instant.
      timers.add(now + delay, () -> append(delivery));
    }
  }

  long nextTime() {
    return timers.nextTime();
  }

  /** Makes {@link #runAt} return after the present event. */
  void pause() {
    paused = true;
  }

  boolean paused() {
    return paused;
  }

  /** Goes on with the instant that was paused. */
  void resume() {
    if (paused) {
      paused = false;
      runAt(now);
    }
  }

  /** Moves to a time no later than {@link #nextTime}, and does all that is due then. */
  void runAt(long time) {
    now = time;
    while (!paused) {
      Delivery delivery = first;
      if (timers.nextTime() == time) {
        timers.ringNext();
      } else if (delivery != null) {
        first = delivery.next;
        delivery.arrive();
      } else if (!deferred.isEmpty()) {
        deferred.removeFirst().run();
      } else {
        return;
      }
    }
  }

  private void append(Delivery delivery) {
    if (first == null || last == null) {
      first = delivery;
    } else {
      last.next = delivery;
    }
    last = delivery;
  }
}
