package dev.isobar.kit.host;

import dev.isobar.client.TimeSource;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** What other threads hand to an event loop. Its bound is on frames and jobs, not on actions. */
final class Mailbox {
  private static final int CAPACITY = 50_000;

  /** Actions, and since when the oldest has been due; {@link Time#NEVER} if there are none. */
  record Mail(List<Runnable> actions, long dueSince) {}

  private final TimeSource.Hold due;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition filled = lock.newCondition();
  private List<Runnable> actions = new ArrayList<>();
  private long load;
  private long dueSince = Time.NEVER;

  Mailbox(TimeSource.Hold due) {
    this.due = due;
  }

  /** An action of no weight is always taken, so its sender must have a bound of its own. */
  boolean offer(Runnable action, int weight, long since) {
    lock.lock();
    try {
      if (weight > 0 && load >= CAPACITY) {
        return false;
      }
      load += weight;
      actions.add(action);
      if (since < dueSince) {
        dueSince = since;
        due.at(since);
      }
      filled.signal();
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** The action wakes nobody, and holds no clock back. */
  void leave(Runnable action) {
    lock.lock();
    try {
      actions.add(action);
    } finally {
      lock.unlock();
    }
  }

  /** Waits at most this long for an action. */
  void await(long nanos) throws InterruptedException {
    lock.lockInterruptibly();
    try {
      long left = nanos;
      while (actions.isEmpty() && left > 0) {
        left = filled.awaitNanos(left);
      }
    } finally {
      lock.unlock();
    }
  }

  Mail take() {
    lock.lock();
    try {
      Mail taken = new Mail(actions, dueSince);
      dueSince = Time.NEVER;
      due.at(Time.NEVER);
      actions = new ArrayList<>();
      load = 0;
      return taken;
    } finally {
      lock.unlock();
    }
  }

  void close() {
    due.close();
  }
}
