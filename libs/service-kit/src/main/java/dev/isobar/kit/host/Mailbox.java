package dev.isobar.kit.host;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** What other threads hand to an event loop. Its bound is on frames and jobs, not on actions. */
final class Mailbox {
  private static final int CAPACITY = 50_000;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition filled = lock.newCondition();
  private List<Runnable> actions = new ArrayList<>();
  private long load;

  /** An action of no weight is always taken, so its sender must have a bound of its own. */
  boolean offer(Runnable action, int weight) {
    lock.lock();
    try {
      if (weight > 0 && load >= CAPACITY) {
        return false;
      }
      load += weight;
      actions.add(action);
      filled.signal();
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** All the actions, after waiting at most this long for the first. */
  List<Runnable> take(long nanos) throws InterruptedException {
    lock.lockInterruptibly();
    try {
      long left = nanos;
      while (actions.isEmpty() && left > 0) {
        left = filled.awaitNanos(left);
      }
      List<Runnable> taken = actions;
      actions = new ArrayList<>();
      load = 0;
      return taken;
    } finally {
      lock.unlock();
    }
  }
}
