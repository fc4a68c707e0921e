package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Time;

/**
 * How much capacity calls will need a little ahead, in cores of speed 1. The number of calls under
 * way scatters about its trend like a Poisson count, so the margin grows with its square root.
 */
final class Forecast {
  private static final double MEMORY_SECONDS = 1800;

  /** The share of a departure from the trend that is still there when a server has woken. */
  private static final double PERSISTENCE = 0.2;

  /** A trend that is this many deviations off the demand is out of date. */
  private static final double MAX_DEVIATIONS = 4;

  /**
   * At first the memory is only this share of the time so far, so that the initial rise is
   * forgotten.
   */
  private static final double EARLY_MEMORY = 1.0 / 6;

  private final double margin;
  private final long startedAt;
  private final Smoother calls = new Smoother();
  private DemandSample sample = DemandSample.EMPTY;
  private long surveyedAt;

  /** The variance about the trend, over Poisson's. */
  private double dispersion = 1;

  Forecast(double margin, long now) {
    this.margin = margin;
    this.startedAt = now;
    this.surveyedAt = now;
  }

  DemandSample sample() {
    return sample;
  }

  void add(long now, DemandSample next) {
    double gap = Math.max(1, Time.toSeconds(now - surveyedAt));
    double memory = Math.min(MEMORY_SECONDS, Time.toSeconds(now - startedAt) * EARLY_MEMORY + 0.1);
    calls.add(next.calls(), gap, memory);
    double weight = 1 - StrictMath.exp(-gap / MEMORY_SECONDS);
    sample = next;
    surveyedAt = now;
    double deviations = departure() / deviation();
    dispersion += weight * (deviations * deviations - dispersion);
  }

  /**
   * What calls may need in this many seconds. Half the margin is always free, and one call fits.
   */
  double forCalls(double lead) {
    double growth = calls.after(lead) - calls.after(0);
    double expected = sample.calls() - (1 - PERSISTENCE) * departure() + growth;
    double spare = margin * deviation() * Math.sqrt(Math.max(1, dispersion));
    return Math.max(sample.callSize(), Math.max(expected + spare, sample.calls() + spare / 2));
  }

  /** The standard deviation of the demand of calls, were they Poisson. */
  double deviation() {
    return Math.sqrt(sample.callSize() * Math.max(sample.callSize(), sample.calls()));
  }

  private double departure() {
    double most = MAX_DEVIATIONS * deviation();
    return Math.max(-most, Math.min(most, sample.calls() - calls.after(0)));
  }
}
