package dev.isobar.study.findings;

import dev.isobar.study.stats.Interval;
import java.util.Arrays;
import java.util.stream.IntStream;

/** How one entry differs from another on the same workloads. */
public record Difference(Interval interval, Verdict verdict) {
  /** What the interval allows one to say. */
  public enum Verdict {
    BETTER("better"),
    WORSE("worse"),
    /** The difference varies too much to tell, but the ratio is clearly over two. */
    BETTER_BY_RATIO("better, by ratio"),
    WORSE_BY_RATIO("worse, by ratio"),
    NOISE("only noise"),
    SAME("the same"),
    UNTESTED("one run, untested");

    private final String words;

    Verdict(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }
  }

  /** Sums of the same energy in another order differ in their last digits. */
  private static final double ROUNDING = 1e-9;

  static Difference of(Metric metric, double[] these, double[] those) {
    Interval interval = Interval.ofDifferences(these, those);
    boolean same = true;
    for (int i = 0; i < these.length; i++) {
      same &= Math.abs(these[i] - those[i]) <= ROUNDING * Math.abs(those[i]);
    }
    if (same) {
      return new Difference(Interval.of(new double[these.length]), Verdict.SAME);
    }
    boolean better = metric.badness(interval.mean()) < 0;
    if (!interval.contains(0)) {
      return new Difference(interval, better ? Verdict.BETTER : Verdict.WORSE);
    }
    // Where one outlier sets the mean against the ratio, the runs give no ground for either.
    if (interval.mean() > 0 ? overTwice(these, those) : overTwice(those, these)) {
      return new Difference(interval, better ? Verdict.BETTER_BY_RATIO : Verdict.WORSE_BY_RATIO);
    }
    return new Difference(interval, these.length == 1 ? Verdict.UNTESTED : Verdict.NOISE);
  }

  /** A policy that collapses does so by wildly varying amounts, which must not pass for noise. */
  private static boolean overTwice(double[] these, double[] those) {
    double[] logRatios =
        IntStream.range(0, these.length)
            .mapToDouble(i -> StrictMath.log(these[i] / those[i]))
            .toArray();
    return Arrays.stream(logRatios).allMatch(Double::isFinite)
        && Interval.of(logRatios).low() > StrictMath.log(2);
  }

  /** Whether the runs give no ground to prefer either. */
  public boolean tie() {
    return verdict == Verdict.SAME || verdict == Verdict.NOISE;
  }
}
