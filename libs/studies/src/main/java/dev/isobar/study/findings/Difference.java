package dev.isobar.study.findings;

import dev.isobar.study.stats.Interval;
import java.util.Arrays;
import java.util.stream.IntStream;

/** How one entry differs from another on the same seeds. */
public record Difference(Estimate size, Verdict verdict) {
  /** What the interval allows one to say. */
  public enum Verdict {
    BETTER("better"),
    WORSE("worse"),
    /** The difference varies too much to tell, but the ratio is clearly over two. */
    BETTER_BY_RATIO("better, by ratio"),
    WORSE_BY_RATIO("worse, by ratio"),
    NOISE("within noise"),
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

  /** One of so many comparisons, whose verdicts are to hold together. */
  static Difference of(Metric metric, double[] these, double[] those, long comparisons) {
    if (IntStream.range(0, these.length).allMatch(i -> same(these[i], those[i]))) {
      return new Difference(Estimate.of(Interval.of(new double[these.length]), 0, 0), Verdict.SAME);
    }
    Interval interval = Interval.ofDifferences(these, those).oneOf(comparisons);
    double range = metric.max() - metric.min();
    Estimate size = Estimate.of(interval, -range, range);
    boolean better = metric.badness(interval.mean()) < 0;
    if (!interval.contains(0)) {
      return new Difference(size, better ? Verdict.BETTER : Verdict.WORSE);
    }
    // Where one outlier sets the mean against the ratio, the runs give no ground for either.
    if (interval.mean() > 0
        ? overTwice(these, those, comparisons)
        : overTwice(those, these, comparisons)) {
      return new Difference(size, better ? Verdict.BETTER_BY_RATIO : Verdict.WORSE_BY_RATIO);
    }
    return new Difference(size, these.length == 1 ? Verdict.UNTESTED : Verdict.NOISE);
  }

  static boolean same(double one, double other) {
    return Math.abs(one - other) <= ROUNDING * Math.abs(other);
  }

  /** A policy that collapses does so by wildly varying amounts, which must not pass for noise. */
  private static boolean overTwice(double[] these, double[] those, long comparisons) {
    double[] logRatios =
        IntStream.range(0, these.length)
            .mapToDouble(i -> StrictMath.log(these[i] / those[i]))
            .toArray();
    return Arrays.stream(logRatios).allMatch(Double::isFinite)
        && Interval.of(logRatios).oneOf(comparisons).low() > StrictMath.log(2);
  }

  /** Whether the runs give no ground to prefer either. */
  public boolean tie() {
    return verdict == Verdict.SAME || verdict == Verdict.NOISE;
  }
}
