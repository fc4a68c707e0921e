package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Site;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;

/**
 * What {@code forecast-pack} saves. It decides where work runs, and for carbon and cost also when.
 */
public enum Objective {
  ENERGY,
  CARBON,
  COST;

  private static final double JOULES_PER_KILOWATT_HOUR = 3.6e6;

  /** What a second of a speed-1 core costs, if it draws so much, by the tariff of that time. */
  double ofWork(Site site, double watts, long time) {
    Tariff tariff = site.tariff();
    double kilowattHours = watts / JOULES_PER_KILOWATT_HOUR;
    return switch (this) {
      case ENERGY -> kilowattHours;
      case CARBON -> kilowattHours * tariff.carbon().at(time);
      case COST ->
          kilowattHours * tariff.electricityPrice().at(time)
              + tariff.price() / site.effectiveSpeed();
    };
  }

  /** When that next changes, or never. */
  long changeAfter(Site site, long time) {
    return switch (this) {
      case ENERGY -> Time.NEVER;
      case CARBON -> site.tariff().carbon().changeAfter(time);
      case COST -> site.tariff().electricityPrice().changeAfter(time);
    };
  }
}
