package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.policy.PolicyContext;
import java.util.function.DoubleSupplier;

/**
 * The cores that calls, and batch jobs that cannot wait, take in the whole federation. Jobs that
 * are put off must leave room for them, since nothing pre-empts those.
 */
final class UrgentLoad {
  private final PolicyContext context;
  private final DoubleSupplier unplacedCores;
  private final HourlyPeaks peaks;
  private final RunningCores ownBatch = new RunningCores();
  private double batch;
  private double present;
  private long sampledAt;

  /**
   * {@code unplacedCores} gives the batch jobs that are no longer put off, and in no report yet.
   */
  UrgentLoad(PolicyContext context, DoubleSupplier unplacedCores) {
    this.context = context;
    this.unplacedCores = unplacedCores;
    this.peaks = new HourlyPeaks(context.now());
  }

  /** A batch job that could not wait now takes this many millionths of a core for so long. */
  void started(long cores, long run) {
    ownBatch.add(Cores.toCores(cores), context.now() + run);
  }

  /**
   * Takes the cores of all calls and of all batch jobs, and this balancer's share of the latter.
   */
  void sampled(double calls, double allBatch, double ownShare) {
    long now = context.now();
    // Batch jobs can queue for minutes, so their mean counts and not their peak.
    double weight = 1 - StrictMath.exp((double) (sampledAt - now) / Tuning.MEMORY);
    batch += weight * (Math.min(ownBatch.at(now) / ownShare, allBatch) - batch);
    sampledAt = now;
    present = calls + batch;
    // Calls get room to spare. The highest of a week's noisy estimates of batch work has enough.
    double load = calls / Tuning.BOOKABLE + batch * Tuning.BOOKABLE;
    // On the first day, calls may come to take much more than they have so far.
    peaks.record(now, load, calls > 0 ? Tuning.BUSY * allCores() : 0);
  }

  /** The highest share of all cores to expect between two coming times. */
  double share(long from, long to) {
    return peaks.expected(context.now(), from, to) / allCores();
  }

  /** Whether enough stays free if jobs take this many more millionths of a core for so long. */
  boolean leavesRoom(MeritOrder order, double cores, long run) {
    double peak = peaks.expected(context.now(), context.now(), context.now() + run);
    if (peak == 0) {
      return true;
    }
    long free =
        new CheapRoom(context, order, site -> true, Double.POSITIVE_INFINITY, site -> 0).total();
    return Cores.toCores((double) free - cores) - unplacedCores.getAsDouble() >= peak - present;
  }

  private double allCores() {
    return SiteFacts.of(context).cores();
  }
}
