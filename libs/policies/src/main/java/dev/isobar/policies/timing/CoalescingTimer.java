package dev.isobar.policies.timing;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PowerContext;

/** Runs a task once, at the earliest of the times that it was set for since it last ran. */
public final class CoalescingTimer {
  private final PowerContext context;
  private final Runnable task;
  private long due = Time.NEVER;

  public CoalescingTimer(PowerContext context, Runnable task) {
    this.context = context;
    this.task = task;
  }

  /** Returns false if it will run by then anyway. */
  public boolean runWithin(long delay) {
    long time = context.now() + delay;
    if (time >= due) {
      return false;
    }
    due = time;
    context.after(delay, () -> fire(time));
    return true;
  }

  private void fire(long time) {
    if (due == time) {
      due = Time.NEVER;
      task.run();
    }
  }
}
