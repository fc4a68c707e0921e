package dev.isobar.study.stats;

/**
 * The ratio of two sums over independent runs, such as calls blocked over calls offered. Its error
 * comes from how far each run lies from that ratio. It keeps nothing of any one run.
 */
public final class Ratio {
  /** Runs that are all alike leave this much of the squares behind, by rounding. */
  private static final double ROUNDING = 1e-12;

  private double parts;
  private double wholes;
  private double partSquares;
  private double wholeSquares;
  private double products;
  private int added;

  /** Takes one run. A run that had nothing to count is left out. */
  public void add(double part, double whole) {
    parts += part;
    wholes += whole;
    partSquares += part * part;
    wholeSquares += whole * whole;
    products += part * whole;
    added++;
  }

  public double whole() {
    return wholes;
  }

  public double value() {
    return parts / wholes;
  }

  /**
   * Half the width of its 95% interval. Infinite if only one run had anything to count: that lies
   * exactly on the ratio, yet proves nothing.
   *
   * @param runs all of them, those left out included
   */
  public double margin(int runs) {
    if (added < 2) {
      return Double.POSITIVE_INFINITY;
    }
    double ratio = value();
    double squares = partSquares - 2 * ratio * products + ratio * ratio * wholeSquares;
    return squares <= ROUNDING * partSquares
        ? 0
        : Interval.halfWidth(squares, runs) * runs / wholes;
  }
}
