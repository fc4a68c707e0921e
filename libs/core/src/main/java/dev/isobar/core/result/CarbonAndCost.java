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
  /** Why a total is null, by its name in the result. */
  final Map<String, String> unknown = new TreeMap<>();

  final @Nullable Double carbonGrams;
  final @Nullable Double externalCarbonGrams;
  final @Nullable Double electricityCost;
  final @Nullable Double cost;

  CarbonAndCost(Tally tally, List<Results.Metered> sites, Consumption total) {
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
    double external = tally.cloudsUsed.isEmpty() ? 0 : tally.sum(Sum.EXTERNAL_CARBON);
    externalCarbonGrams =
        StatedRates.missing(federation, Rate.CARBON, usedCloud).isEmpty() ? external : null;
    carbonGrams =
        unless(
            "carbonGrams",
            StatedRates.missing(federation, Rate.CARBON, powered.or(usedCloud)),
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

  private @Nullable Double unless(String name, Optional<String> missing, double total) {
    missing.ifPresent(reason -> unknown.put(name, reason));
    return missing.isEmpty() ? total : null;
  }
}
