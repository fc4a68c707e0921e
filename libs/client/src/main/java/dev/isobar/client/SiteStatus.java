package dev.isobar.client;

import dev.isobar.core.broker.SiteState;
import dev.isobar.core.field.LabelOf;
import dev.isobar.core.load.Occupancy;
import org.jspecify.annotations.Nullable;

/**
 * A site's load and power are as it last reported them.
 *
 * @param occupancySeconds what its jobs have held besides cores; null if a ledger did not meter it
 * @param reportedAt in seconds of model time
 */
public record SiteStatus(
    String name,
    @LabelOf(SiteState.class) String state,
    boolean drained,
    int cores,
    double speed,
    Servers servers,
    double usedCores,
    double demandCores,
    double utilization,
    int running,
    int queued,
    int calls,
    double watts,
    double energyJoules,
    double coreSeconds,
    @Nullable Occupancy occupancySeconds,
    double carbonGrams,
    double electricityCost,
    double reportedAt) {

  /** How many servers are in each power state. */
  public record Servers(int total, int busy, int idle, int waking, int asleep) {}
}
