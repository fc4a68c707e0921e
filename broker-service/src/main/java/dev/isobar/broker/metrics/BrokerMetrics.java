package dev.isobar.broker.metrics;

import dev.isobar.broker.ledger.Change;
import dev.isobar.broker.overview.Overview;
import dev.isobar.core.model.Federation;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * All the broker's own metrics. Those that describe the federation's present exist only while this
 * broker is active, so that a standby adds nothing to a sum.
 */
public final class BrokerMetrics {
  private static final double[] COMMIT_BUCKETS = {
    0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2
  };

  private final MeterRegistry registry;
  private final double speed;
  private final JobMetrics jobs;
  private final DistributionSummary commits;
  private volatile @Nullable OverviewMetrics present;
  private volatile @Nullable Overview uncommitted;

  public BrokerMetrics(MeterRegistry registry, Federation federation, double speed) {
    this.registry = registry;
    this.speed = speed;
    this.jobs = new JobMetrics(registry, federation);
    this.commits =
        DistributionSummary.builder("isobar.ledger.commit.seconds")
            .description("Wall time of one group commit")
            .serviceLevelObjectives(COMMIT_BUCKETS)
            .register(registry);
    Gauge.builder("isobar.broker.active", () -> present == null ? 0 : 1)
        .description("1 while this broker holds the ledger")
        .register(registry);
  }

  public void committed(List<Change> changes, long nanos) {
    commits.record((double) nanos / (double) TimeUnit.SECONDS.toNanos(1));
    changes.forEach(jobs::count);
    OverviewMetrics shown = present;
    Overview next = uncommitted;
    uncommitted = null;
    if (shown != null && next != null) {
      shown.update(next);
    }
  }

  /**
   * Shows the first overview at once, and a later one after the next commit. So no counter is ahead
   * of the ledger, and one that falls means a new ledger, never a restart.
   */
  public void show(Overview overview) {
    if (present == null) {
      present = new OverviewMetrics(registry, overview, speed);
    } else {
      uncommitted = overview;
    }
  }

  public void hide() {
    OverviewMetrics shown = present;
    present = null;
    uncommitted = null;
    if (shown != null) {
      shown.remove();
    }
  }
}
