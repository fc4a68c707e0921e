package dev.isobar.core.result;

import dev.isobar.core.message.Consumption;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.StatedRates;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The totals that rest on stated rates. Each is null if a place that counts does not state its
 * rate.
 */
final class CarbonAndCost {
  private static final String EXTERNAL_CARBON = "external.carbonGrams";

  /** Why a total is null, by its name in the result. */
  final Map<String, String> unknown = new TreeMap<>();

  final @Nullable Double carbonGrams;
  final @Nullable Double externalCarbonGrams;
  final @Nullable Double electricityCost;
  final @Nullable Double cost;
  private final FederationHistory history;

  CarbonAndCost(Tally tally, List<Results.Metered> sites, Consumption total) {
    this.history = tally.history();
    Federation federation = tally.federation;
    IntPredicate usedCloud = tally.cloudsUsed::get;
    IntPredicate isSite = place -> place < federation.size();
    IntPredicate busySite =
        isSite.and(
            site ->
                tally.completedBySite[site] > 0
                    || sites.get(site).usage().measured().coreSeconds() > 0);
    IntPredicate powered =
        busySite.or(isSite.and(site -> sites.get(site).usage().measured().joules() > 0));
    double external = tally.sum(Sum.EXTERNAL_CARBON);
    Optional<String> uncounted =
        Double.isNaN(external)
            ? Optional.of("an earlier release did not count the clouds' carbon")
            : Optional.empty();
    externalCarbonGrams =
        unless(
            EXTERNAL_CARBON,
            StatedRates.missing(federation, Rate.CARBON, usedCloud).or(() -> uncounted),
            external);
    carbonGrams =
        unless(
            "carbonGrams",
            StatedRates.missing(federation, Rate.CARBON, powered.or(usedCloud)).or(() -> uncounted),
            total.carbonGrams() + external);
    electricityCost =
        unless(
            "electricityCost",
            StatedRates.missing(federation, Rate.ELECTRICITY_PRICE, powered),
            total.electricityCost());
    cost =
        unless(
            "cost",
            StatedRates.missingForCost(federation, busySite.or(usedCloud), powered),
            tally.sum(Sum.COST) + total.electricityCost());
  }

  /**
   * A result gives no reason for the clouds' carbon, since that of {@code carbonGrams} covers it.
   */
  Map<String, String> reasonsShown() {
    Map<String, String> shown = new TreeMap<>(unknown);
    shown.remove(EXTERNAL_CARBON);
    return shown;
  }

  private @Nullable Double unless(String name, Optional<String> missingNow, double total) {
    Optional<String> missing = missingNow.or(() -> history.unknown(name));
    missing.ifPresent(reason -> unknown.put(name, reason));
    return missing.isEmpty() ? total : null;
  }
}
