package dev.isobar.core.node;

import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Clock;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Batch jobs share what calls leave, in proportion to their cores. All then advance at one rate, so
 * a single work clock tells when each ends, and a change costs O(log jobs + servers).
 */
final class SharedCores implements BatchCores {
  private final Servers servers;
  private final Clock clock;
  private final Consumer<NodeJob> finished;
  private final double speed;

  private final TreeSet<NodeJob> byEnd =
      new TreeSet<>(
          Comparator.comparingDouble(SharedCores::endMark).thenComparingLong(NodeJob::serial));
  private long demand;
  private long granted;
  private double rate;
  private double mark;
  private long markedAt;
  private long timerAt = Time.NEVER;

  SharedCores(Site site, Servers servers, Clock clock, Consumer<NodeJob> finished) {
    this.servers = servers;
    this.clock = clock;
    this.finished = finished;
    this.speed = site.effectiveSpeed();
  }

  @Override
  public boolean fits(NodeJob job, @Nullable NodeJob waitingCall) {
    return servers.awake() > 0;
  }

  @Override
  public void start(NodeJob job) {
    byEnd.add(job);
    demand += job.footprint;
  }

  @Override
  public void stop(NodeJob job) {
    byEnd.remove(job);
    demand -= job.footprint;
  }

  @Override
  public double workClock() {
    return mark + rate * (double) (clock.now() - markedAt);
  }

  @Override
  public void rebalance() {
    mark = byEnd.isEmpty() ? 0 : workClock();
    markedAt = clock.now();
    granted = servers.share(demand);
    rate = demand == 0 ? 0 : speed * granted / demand;
    long due = nextEnd();
    if (due < timerAt) {
      timerAt = due;
      clock.at(due, () -> ring(due));
    }
  }

  @Override
  public long shortfall(long queuedDemand) {
    return demand - granted + (servers.awake() == 0 ? queuedDemand : 0);
  }

  private void ring(long due) {
    if (due != timerAt) {
      return;
    }
    timerAt = Time.NEVER;
    if (nextEnd() <= clock.now()) {
      finished.accept(byEnd.first());
    } else {
      rebalance();
    }
  }

  private long nextEnd() {
    if (byEnd.isEmpty()) {
      return Time.NEVER;
    }
    double left = endMark(byEnd.first()) - mark;
    return left <= 0 ? markedAt : Time.plus(markedAt, Math.round(left / rate));
  }

  private static double endMark(NodeJob job) {
    return job.startMark + job.remaining;
  }
}
