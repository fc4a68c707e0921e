package dev.isobar.policies.sites;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PowerContext;

/** Runs a task once, at the earliest of the times that it was set for since it last rang. */
public final class Alarm {
  private final PowerContext context;
  private final Runnable task;
  private long due = Time.NEVER;

  public Alarm(PowerContext context, Runnable task) {
    this.context = context;
    this.task = task;
  }

  /** Returns false if it will ring by then anyway. */
  public boolean ringWithin(long delay) {
    long time = context.now() + delay;
    if (time >= due) {
      return false;
    }
    due = time;
    context.after(delay, () -> ring(time));
    return true;
  }

  private void ring(long time) {
    if (due == time) {
      due = Time.NEVER;
      task.run();
    }
  }
}
