package dev.isobar.broker;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import dev.isobar.kit.host.ModelClock;
import dev.isobar.kit.settings.Settings;
import java.time.Duration;

/**
 * What an operator tells the broker, besides where it listens and keeps its ledger.
 *
 * @param countdown how long model time stands at 0 in a new ledger, so that the sites can join
 * @param retention how long a finished job is kept, in wall time
 * @param window how many batch jobs of one home are open, and so in memory, at a time
 */
public record BrokerSettings(
    double speed,
    Duration countdown,
    Duration retention,
    int window,
    int mostBacklog,
    int mostCalls) {
  private static final int OPEN_JOBS_IN_ALL = 30_000;
  private static final int WINDOW_PER_CORE = 4;
  private static final int DEFAULT_BACKLOG = 2_000_000;
  private static final int MIN_DEFAULT_CALLS = 50_000;

  /** Twice as many calls of the default size as the cores can carry. */
  private static final int CALLS_PER_CORE = 40;

  private static final int MOST = 1_000_000_000;

  public static BrokerSettings read(Settings settings, Federation federation) {
    long largest = federation.sites().stream().mapToInt(Site::cores).max().orElseThrow();
    long cores = federation.sites().stream().mapToLong(Site::cores).sum();
    long window = Math.max(WINDOW_PER_CORE * largest, OPEN_JOBS_IN_ALL / federation.size());
    long calls = Math.max(MIN_DEFAULT_CALLS, CALLS_PER_CORE * cores);
    return new BrokerSettings(
        settings.number("ISOBAR_SPEED", 1, ModelClock.MIN_SPEED, ModelClock.MAX_SPEED),
        settings.time("ISOBAR_COUNTDOWN", "0s"),
        settings.time("ISOBAR_RETENTION", "24h"),
        settings.integer("ISOBAR_WINDOW", (int) Math.min(MOST, window), 1, MOST),
        settings.integer("ISOBAR_MAX_BACKLOG", DEFAULT_BACKLOG, 1, MOST),
        settings.integer("ISOBAR_MAX_CALLS", (int) Math.min(MOST, calls), 1, MOST));
  }
}
