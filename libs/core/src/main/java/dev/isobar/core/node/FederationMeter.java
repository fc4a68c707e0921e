package dev.isobar.core.node;

import dev.isobar.core.message.Consumption;
import dev.isobar.core.model.Federation;
import java.util.List;

/**
 * Meters all sites beside their own meters. Reading a node's meter splits its sums, and so changes
 * their last digits; reading this one changes nothing of the run.
 */
public final class FederationMeter {
  private final List<EnergyMeter> meters;

  public FederationMeter(Federation federation) {
    meters =
        federation.sites().stream()
            .map(site -> new EnergyMeter(federation.rules().measure(), site.tariff(), 0, 0))
            .toList();
  }

  /** A site's state from now on, with {@code used} in millionths of a core. */
  public void change(int site, long now, double watts, long used) {
    meters.get(site).change(now, watts, used);
  }

  /** What the sites have used within the measured span. */
  public Consumption measured(long now) {
    double joules = 0;
    double coreSeconds = 0;
    double carbonGrams = 0;
    double cost = 0;
    for (EnergyMeter meter : meters) {
      Consumption site = meter.measured(now);
      joules += site.joules();
      coreSeconds += site.coreSeconds();
      carbonGrams += site.carbonGrams();
      cost += site.electricityCost();
    }
    return new Consumption(joules, coreSeconds, carbonGrams, cost);
  }
}
