package dev.isobar.core.node;

import dev.isobar.core.message.Consumption;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.HourlySeries;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import java.util.Map;

/** Integrates a site's draw exactly: it is constant between two changes. */
final class EnergyMeter {
  private static final double JOULES_PER_KILOWATT_HOUR = 3.6e6;

  private final Span measure;
  private final Tariff tariff;
  private final boolean hasTariff;
  private final boolean measuresPart;
  private final Sums lifetime = new Sums();
  private final Sums measured = new Sums();
  private long since;
  private double watts;
  private long used;

  EnergyMeter(Span measure, Tariff tariff, long now, double watts) {
    this.measure = measure;
    this.tariff = tariff;
    this.hasTariff =
        !tariff.carbon().steps().equals(HourlySeries.ZERO.steps())
            || !tariff.electricityPrice().steps().equals(HourlySeries.ZERO.steps());
    this.measuresPart = measure.from() > 0 || measure.to() < Time.NEVER;
    this.since = now;
    this.watts = watts;
  }

  void change(long now, double newWatts, long newUsed) {
    lifetime.add(since, now);
    if (measuresPart) {
      measured.add(measure.clamp(since), measure.clamp(now));
    }
    since = now;
    watts = newWatts;
    used = newUsed;
  }

  /** Changes no sum, so how often the meter is read does not show in its rounding. */
  Usage usage(long now, long messages) {
    Consumption whole = lifetime.readWith(since, now);
    return new Usage(whole, measuresPart ? measured(now) : whole, messages, Map.of());
  }

  Consumption measured(long now) {
    return (measuresPart ? measured : lifetime).readWith(measure.clamp(since), measure.clamp(now));
  }

  private final class Sums {
    private double microjoules;
    private double usedMicros;
    private double carbon;
    private double cost;

    void add(long from, long to) {
      microjoules += watts * (double) (to - from);
      usedMicros += (double) used * (double) (to - from);
      if (hasTariff) {
        carbon += watts * tariff.carbon().integral(from, to);
        cost += watts * tariff.electricityPrice().integral(from, to);
      }
    }

    Consumption readWith(long from, long to) {
      Sums copy = new Sums();
      copy.microjoules = microjoules;
      copy.usedMicros = usedMicros;
      copy.carbon = carbon;
      copy.cost = cost;
      copy.add(from, to);
      return copy.read();
    }

    private Consumption read() {
      return new Consumption(
          Time.toSeconds(microjoules),
          Time.toSeconds(Cores.toCores(usedMicros)),
          Time.toSeconds(carbon) / JOULES_PER_KILOWATT_HOUR,
          Time.toSeconds(cost) / JOULES_PER_KILOWATT_HOUR);
    }
  }
}
