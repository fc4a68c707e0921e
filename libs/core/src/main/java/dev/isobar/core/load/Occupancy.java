package dev.isobar.core.load;

/**
 * What jobs hold besides cores: at one moment, or multiplied by the seconds that they hold it.
 *
 * @param lines one for each call
 * @param callCores the cores that calls hold
 * @param memory megabytes
 * @param bandwidth megabits a second
 */
public record Occupancy(
    double lines, double callCores, double memory, double bandwidth, double gpus) {
  public static final Occupancy NONE = new Occupancy(0, 0, 0, 0, 0);

  public Occupancy plus(Occupancy other) {
    return new Occupancy(
        lines + other.lines,
        callCores + other.callCores,
        memory + other.memory,
        bandwidth + other.bandwidth,
        gpus + other.gpus);
  }

  public Occupancy times(double factor) {
    return new Occupancy(
        factor * lines, factor * callCores, factor * memory, factor * bandwidth, factor * gpus);
  }
}
