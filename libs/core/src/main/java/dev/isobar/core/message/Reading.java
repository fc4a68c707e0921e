package dev.isobar.core.message;

import dev.isobar.core.load.Occupancy;
import dev.isobar.core.model.LoadReport;
import org.jspecify.annotations.Nullable;

/**
 * A service's meters at one moment.
 *
 * @param usage since this incarnation started
 * @param load a node's; a balancer has none
 * @param held what a node's jobs hold now, besides cores
 */
public record Reading(
    long incarnation,
    long at,
    Usage usage,
    double watts,
    @Nullable LoadReport load,
    @Nullable Occupancy held) {

  public Reading(long incarnation, long at, Usage usage, double watts, @Nullable LoadReport load) {
    this(incarnation, at, usage, watts, load, null);
  }
}
