package dev.isobar.core.model;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * A series of carbon or prices as a policy knows it. It runs from time 0 to the forecast's horizon,
 * and so grows as time passes. Steps that have begun are true. Each later one has an independent
 * Gaussian error, which is the same whenever and wherever it is read.
 */
public final class ForecastSeries extends AbstractList<Double> {
  /** Transient, so that serialisers that read private fields skip it. */
  private final transient HourlySeries truth;

  private final transient LongSupplier clock;
  private final transient long seed;
  private final long horizon;
  private final double deviation;
  private final boolean mayBeNegative;

  private ForecastSeries(HourlySeries truth, Forecast forecast, long seed, LongSupplier clock) {
    this.truth = truth;
    this.clock = clock;
    this.seed = seed;
    this.horizon = forecast.horizon();
    this.deviation =
        forecast.error() * truth.steps().stream().mapToDouble(Math::abs).average().orElse(0);
    this.mayBeNegative = truth.steps().stream().anyMatch(value -> value < 0);
  }

  /**
   * The federation to show to policies, with a forecast in place of each series that varies. Sites
   * with equal series have the same forecast, as sites on one grid would.
   */
  public static Federation replaceIn(Federation federation, long seed, LongSupplier clock) {
    if (!federation.tariffsVary()) {
      return federation;
    }
    Map<HourlySeries, HourlySeries> forecasts = new HashMap<>();
    UniformRandomProvider seeds = Seeds.stream(seed, "forecast", 0);
    Forecast forecast = federation.rules().forecast();
    UnaryOperator<HourlySeries> forecastOf =
        truth ->
            truth.varies()
                ? new HourlySeries(
                    new ForecastSeries(truth, forecast, seeds.nextLong(), clock),
                    truth.step(),
                    truth.offset())
                : truth;
    UnaryOperator<Tariff> shown =
        tariff ->
            new Tariff(
                tariff.price(),
                forecasts.computeIfAbsent(tariff.electricityPrice(), forecastOf),
                forecasts.computeIfAbsent(tariff.carbon(), forecastOf),
                tariff.stated());
    return federation.withTariffs(shown);
  }

  @Override
  public int size() {
    return (int) Math.min(Integer.MAX_VALUE, stepAt(clock.getAsLong() + horizon) + 1);
  }

  @Override
  public Double get(int step) {
    double value = truth.steps().get(Objects.checkIndex(step, size()) % truth.steps().size());
    if (step <= stepAt(clock.getAsLong())) {
      return value;
    }
    // Box and Muller's transform, with StrictMath so that a seed gives the same run everywhere.
    UniformRandomProvider random = Seeds.stream(seed, "step", step);
    double radius = Math.sqrt(-2 * StrictMath.log(1 - random.nextDouble()));
    value += deviation * radius * StrictMath.cos(2 * Math.PI * random.nextDouble());
    return mayBeNegative ? value : Math.max(0, value);
  }

  private long stepAt(long time) {
    return (time + truth.offset()) / truth.step();
  }
}
