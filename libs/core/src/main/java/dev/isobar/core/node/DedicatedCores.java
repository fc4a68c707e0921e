package dev.isobar.core.node;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Site;
import dev.isobar.core.runtime.Clock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Each batch job holds whole cores until it ends. */
final class DedicatedCores implements BatchCores {
  private final Servers servers;
  private final Clock clock;
  private final Consumer<NodeJob> finished;
  private final Consumer<NodeJob> finishedUnlessPaused = this::finishAfterPauses;
  private final double speed;

  DedicatedCores(Site site, Servers servers, Clock clock, Consumer<NodeJob> finished) {
    this.servers = servers;
    this.clock = clock;
    this.finished = finished;
    this.speed = site.effectiveSpeed();
  }

  @Override
  public boolean fits(NodeJob job, @Nullable NodeJob waitingCall) {
    return job.wholeCores() <= servers.freeWholeCores()
        && (waitingCall == null || !servers.batchJobsKeepOut(waitingCall));
  }

  @Override
  public void start(NodeJob job) {
    servers.holdCores(job);
    clock.after(Math.round(job.remaining / speed), new PhaseTimer(job, finishedUnlessPaused));
  }

  private void finishAfterPauses(NodeJob job) {
    long end = job.since + Math.round(job.remaining / speed) + job.pauses;
    if (job.pauses > 0 && end > clock.now()) {
      clock.at(end, new PhaseTimer(job, finishedUnlessPaused));
    } else {
      finished.accept(job);
    }
  }

  @Override
  public void stop(NodeJob job) {
    servers.setPaused(job, false);
    servers.releaseCores(job);
  }

  @Override
  public double workClock() {
    return clock.now() * speed;
  }

  @Override
  public void rebalance() {}

  @Override
  public long shortfall(long queuedDemand) {
    return Math.max(0, queuedDemand - servers.freeWholeCores() * Cores.ONE);
  }
}
