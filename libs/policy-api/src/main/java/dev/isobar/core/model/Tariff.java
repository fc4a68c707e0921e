package dev.isobar.core.model;

import java.util.EnumSet;
import java.util.Set;

/**
 * What it costs to run work at a site.
 *
 * @param price charged to a job for each second that it runs on each of its cores
 * @param electricityPrice for a kilowatt-hour
 * @param carbon grams of CO2 equivalent for a kilowatt-hour
 * @param stated the rates that are known; the others read as 0
 */
public record Tariff(
    double price, HourlySeries electricityPrice, HourlySeries carbon, Set<Rate> stated) {
  private static final double MAX_RATE = 1e12;
  private static final double JOULES_PER_KILOWATT_HOUR = 3.6e6;

  public static final Tariff FREE = new Tariff(0, HourlySeries.ZERO, HourlySeries.ZERO);

  public Tariff {
    InvalidField.requireBetween(Rate.PRICE.key(), price, 0, MAX_RATE);
    for (double value : electricityPrice.steps()) {
      InvalidField.requireBetween(Rate.ELECTRICITY_PRICE.key(), value, -MAX_RATE, MAX_RATE);
    }
    for (double value : carbon.steps()) {
      InvalidField.requireBetween(Rate.CARBON.key(), value, 0, MAX_RATE);
    }
    stated = Set.copyOf(stated);
  }

  /** A tariff that states each rate that is not 0. */
  public Tariff(double price, HourlySeries electricityPrice, HourlySeries carbon) {
    this(price, electricityPrice, carbon, nonZero(price, electricityPrice, carbon));
  }

  /** The same rates, with this moment as their time 0. */
  public Tariff from(long time) {
    return new Tariff(price, electricityPrice.from(time), carbon.from(time), stated);
  }

  public boolean states(Rate rate) {
    return stated.contains(rate);
  }

  /** The grams of CO2 equivalent that a constant draw emits between two times. */
  public double carbonGrams(double watts, long from, long to) {
    return Time.toSeconds(watts * carbon.integral(from, to)) / JOULES_PER_KILOWATT_HOUR;
  }

  /** What a job pays for holding these millionths of a core for this long. */
  public double charge(long cores, long time) {
    return price * Cores.toCores(cores) * Time.toSeconds(time);
  }

  /** Services compare a digest of this text, and a set's order differs between JVMs. */
  @Override
  public String toString() {
    return "Tariff[price="
        + price
        + ", electricityPrice="
        + electricityPrice
        + ", carbon="
        + carbon
        + ", stated="
        + stated.stream().sorted().toList()
        + "]";
  }

  private static Set<Rate> nonZero(
      double price, HourlySeries electricityPrice, HourlySeries carbon) {
    Set<Rate> rates = EnumSet.noneOf(Rate.class);
    if (price != 0) {
      rates.add(Rate.PRICE);
    }
    if (!electricityPrice.equals(HourlySeries.ZERO)) {
      rates.add(Rate.ELECTRICITY_PRICE);
    }
    if (!carbon.equals(HourlySeries.ZERO)) {
      rates.add(Rate.CARBON);
    }
    return rates;
  }
}
