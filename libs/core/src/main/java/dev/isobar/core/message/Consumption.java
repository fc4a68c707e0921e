package dev.isobar.core.message;

import dev.isobar.core.load.Occupancy;
import org.jspecify.annotations.Nullable;

/**
 * What a site has used over some time.
 *
 * @param occupancy in seconds; null if it was not metered, as in a ledger of an earlier release
 */
public record Consumption(
    double joules,
    double coreSeconds,
    double carbonGrams,
    double electricityCost,
    @Nullable Occupancy occupancy) {
  public static final Consumption NONE = new Consumption(0, 0, 0, 0);

  public Consumption {
    if (occupancy == null && coreSeconds == 0) {
      occupancy = Occupancy.NONE;
    }
  }

  public Consumption(
      double joules, double coreSeconds, double carbonGrams, double electricityCost) {
    this(joules, coreSeconds, carbonGrams, electricityCost, null);
  }

  public Consumption with(Occupancy metered) {
    return new Consumption(joules, coreSeconds, carbonGrams, electricityCost, metered);
  }

  public Consumption plus(Consumption other) {
    return new Consumption(
        joules + other.joules,
        coreSeconds + other.coreSeconds,
        carbonGrams + other.carbonGrams,
        electricityCost + other.electricityCost,
        occupancy == null || other.occupancy == null ? null : occupancy.plus(other.occupancy));
  }

  public Consumption times(double factor) {
    return new Consumption(
        factor * joules,
        factor * coreSeconds,
        factor * carbonGrams,
        factor * electricityCost,
        occupancy == null ? null : occupancy.times(factor));
  }
}
