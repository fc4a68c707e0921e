package dev.isobar.core.model;

/** Capacity is counted in whole millionths of a core, so that sums never drift. */
public final class Cores {
  public static final long ONE = 1_000_000;

  private Cores() {}

  public static long toMillionths(double cores) {
    return Math.round(cores * ONE);
  }

  public static double toCores(long millionths) {
    return (double) millionths / ONE;
  }

  public static double toCores(double millionths) {
    return millionths / ONE;
  }
}
