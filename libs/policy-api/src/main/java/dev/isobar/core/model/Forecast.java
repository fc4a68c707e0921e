package dev.isobar.core.model;

/**
 * How well policies know the future of carbon and electricity prices.
 *
 * @param error the standard deviation of a future value's error, as a share of the series' mean
 * @param horizon how far ahead there are values
 */
public record Forecast(double error, long horizon) {
  public static final Forecast DEFAULT = new Forecast(0.05, 4 * Time.DAY);

  public Forecast {
    InvalidField.requireBetween("error", error, 0, 1);
    InvalidField.require(
        horizon >= 0 && horizon <= 366 * Time.DAY, "horizon", "must be from 0 to 366d");
  }
}
