package dev.isobar.core.model;

/**
 * What it costs to run work at a site.
 *
 * @param price charged to a job for each second that it runs on each of its cores
 * @param electricityPrice for a kilowatt-hour
 * @param carbon grams of CO2 equivalent for a kilowatt-hour
 */
public record Tariff(double price, HourlySeries electricityPrice, HourlySeries carbon) {
  public static final Tariff FREE = new Tariff(0, HourlySeries.ZERO, HourlySeries.ZERO);

  public Tariff {
    InvalidField.requireBetween("price", price, 0, 1e12);
  }

  /** What a job pays for holding these millionths of a core for this long. */
  public double charge(long cores, long time) {
    return price * Cores.toCores(cores) * Time.toSeconds(time);
  }
}
