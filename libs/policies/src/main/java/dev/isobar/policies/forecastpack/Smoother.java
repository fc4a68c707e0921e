package dev.isobar.policies.forecastpack;

/**
 * The level and trend of a series sampled at uneven times: Brown's double exponential smoothing.
 */
final class Smoother {
  private double level;
  private double trend;

  /** Takes a sample. The weight of older ones falls to 1/e in {@code memorySeconds}. */
  void add(double value, double gapSeconds, double memorySeconds) {
    // StrictMath, so that a seed gives the same run on every machine.
    double kept = StrictMath.exp(-gapSeconds / memorySeconds);
    double error = value - after(gapSeconds);
    level = value - kept * kept * error;
    trend += (1 - kept) * (1 - kept) * error / gapSeconds;
  }

  /** Moves the level by a change that is known from elsewhere. */
  void shift(double change) {
    level += change;
  }

  double after(double seconds) {
    return level + trend * seconds;
  }
}
