package dev.isobar.policies.provisioning;

import dev.isobar.core.policy.PowerContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntConsumer;

/**
 * The most servers needed at any moment of a trailing window. It sets a timer only while an earlier
 * need is higher than the present one.
 */
public final class RecentPeak {
  private record Past(int servers, long expiry) {}

  private final PowerContext context;
  private final long window;
  private final IntConsumer listener;

  /** Oldest first, and so highest first. */
  private final Deque<Past> past = new ArrayDeque<>(2);

  private int present;
  private boolean timerSet;

  /** Tells {@code listener} the peak whenever it may have changed. */
  public RecentPeak(PowerContext context, long window, IntConsumer listener) {
    this.context = context;
    this.window = window;
    this.listener = listener;
  }

  /** Sets how many servers are needed from now on. */
  public void need(int servers) {
    if (servers < present) {
      past.addLast(new Past(present, context.now() + window));
    }
    while (!past.isEmpty() && past.getLast().servers() <= servers) {
      past.removeLast();
    }
    present = servers;
    announce();
  }

  private void announce() {
    while (!past.isEmpty() && past.getFirst().expiry() <= context.now()) {
      past.removeFirst();
    }
    Past highest = past.peekFirst();
    listener.accept(highest == null ? present : highest.servers());
    if (highest != null && !timerSet) {
      timerSet = true;
      context.after(
          highest.expiry() - context.now(),
          () -> {
            timerSet = false;
            announce();
          });
    }
  }
}
