package dev.isobar.study.size;

/** The textbook figure for Poisson calls that are lost when all lines are busy. */
final class ErlangB {
  private ErlangB() {}

  /** The fewest lines on which this traffic blocks at most this share of its calls. */
  static long lines(double erlangs, double blockedShare) {
    long lines = 0;
    for (double blocking = erlangs > 0 ? 1 : 0; blocking > blockedShare; ) {
      lines++;
      blocking = erlangs * blocking / (lines + erlangs * blocking);
    }
    return lines;
  }
}
