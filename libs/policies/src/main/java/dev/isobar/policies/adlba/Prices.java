package dev.isobar.policies.adlba;

import dev.isobar.core.model.Federation;
import java.util.Arrays;

/** The price by which each site's strength is divided. All balancers of a federation share them. */
final class Prices {
  /** A free site counts as this much cheaper than the cheapest that charges. */
  private static final double FREE_DISCOUNT = 0.5;

  private final double[] bySite;

  private Prices(Federation federation) {
    double[] stated =
        federation.sites().stream().mapToDouble(site -> site.tariff().price()).toArray();
    double least = FREE_DISCOUNT * Arrays.stream(stated).filter(price -> price > 0).min().orElse(1);
    bySite = Arrays.stream(stated).map(price -> Math.max(price, least)).toArray();
  }

  static Prices of(Federation federation) {
    return federation.derived(Prices.class, Prices::new);
  }

  double at(int site) {
    return bySite[site];
  }
}
