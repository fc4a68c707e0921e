package dev.isobar.core.node;

import dev.isobar.core.runtime.Timer;
import java.util.function.Consumer;

/** A timer that rings only if its job is still in the phase in which the timer was made. */
final class PhaseTimer implements Timer {
  private final NodeJob job;
  private final NodeJob.Phase phase;
  private final Consumer<NodeJob> action;

  PhaseTimer(NodeJob job, Consumer<NodeJob> action) {
    this.job = job;
    this.phase = job.phase;
    this.action = action;
  }

  @Override
  public void ring() {
    action.accept(job);
  }

  @Override
  public boolean obsolete() {
    return job.phase != phase;
  }
}
