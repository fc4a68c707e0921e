package dev.isobar.core.model;

import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Whether a federation states enough for a total of carbon or cost. A total over only some places
 * would favour whoever moves work to the others.
 */
public final class StatedRates {
  private StatedRates() {}

  /**
   * Refuses to go by carbon unless every site states it.
   *
   * @param purpose what needs it, such as {@code --rank carbon}
   * @throws BadInput that names the site
   */
  public static void requireCarbon(Federation federation, String purpose) {
    refuse(purpose, missingCarbon(federation));
  }

  /** Likewise for cost: some place must state a price, and all sites the same kinds of price. */
  public static void requireCost(Federation federation, String purpose) {
    refuse(purpose, missingCost(federation));
  }

  /** Why {@link #requireCarbon} would refuse. */
  public static Optional<String> missingCarbon(Federation federation) {
    return missing(federation, Rate.CARBON, place -> place < federation.size());
  }

  /** Why {@link #requireCost} would refuse. */
  public static Optional<String> missingCost(Federation federation) {
    IntPredicate sites = place -> place < federation.size();
    boolean anyPrice =
        anyStates(federation, Rate.PRICE, place -> true)
            || anyStates(federation, Rate.ELECTRICITY_PRICE, sites);
    return anyPrice
        ? missingForCost(federation, sites, sites)
        : Optional.of("no site or cloud states a price or an electricityPrice");
  }

  /** Names the first of these places that does not state the rate. */
  public static Optional<String> missing(Federation federation, Rate rate, IntPredicate among) {
    return IntStream.range(0, federation.places())
        .filter(place -> among.test(place) && !federation.tariff(place).states(rate))
        .mapToObj(
            place ->
                (place < federation.size() ? "site " : "cloud ")
                    + federation.placeName(place)
                    + " states no "
                    + rate.key())
        .findFirst();
  }

  /**
   * Names a place that lacks a price which others state. Sites must all state the same kinds. A
   * cloud's one price stands against either kind at the sites.
   *
   * @param worked the sites and clouds that ran jobs
   * @param powered the sites that drew power or ran jobs
   */
  public static Optional<String> missingForCost(
      Federation federation, IntPredicate worked, IntPredicate powered) {
    boolean electricity = anyStates(federation, Rate.ELECTRICITY_PRICE, powered);
    Optional<String> missing =
        electricity ? missing(federation, Rate.ELECTRICITY_PRICE, powered) : Optional.empty();
    boolean sitesPayOnlyForElectricity =
        electricity && !anyStates(federation, Rate.PRICE, worked.and(powered));
    if (sitesPayOnlyForElectricity) {
      return missing.or(() -> missing(federation, Rate.PRICE, worked.and(powered.negate())));
    }
    return anyStates(federation, Rate.PRICE, worked)
        ? missing.or(() -> missing(federation, Rate.PRICE, worked))
        : missing;
  }

  private static boolean anyStates(Federation federation, Rate rate, IntPredicate among) {
    return IntStream.range(0, federation.places())
        .anyMatch(place -> among.test(place) && federation.tariff(place).states(rate));
  }

  private static void refuse(String purpose, Optional<String> missing) {
    if (missing.isPresent()) {
      throw new BadInput(
          purpose + " is not possible: " + missing.get() + ". State it, as 0 if it is 0");
    }
  }
}
