package dev.isobar.report;

import dev.isobar.study.findings.Difference;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.study.stats.Interval;
import dev.isobar.text.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * An interval as a table cell.
 *
 * @param margin such as "± 1.2", in the unit of the mean; empty for a single run
 */
public record IntervalText(String mean, String margin) {
  static final IntervalText NO_VALUE = new IntervalText("-", "");

  private static final MathContext TWO_DIGITS = new MathContext(2);
  private static final int MAX_DECIMALS = 4;

  public static IntervalText of(Ranking ranking, PolicyResults policy, Metric metric) {
    return policy.interval(metric).map(interval -> of(ranking, metric, interval)).orElse(NO_VALUE);
  }

  public static IntervalText of(Ranking ranking, Difference difference) {
    IntervalText cell = of(ranking, ranking.metric(), difference.interval());
    return new IntervalText((difference.interval().mean() > 0 ? "+" : "") + cell.mean, cell.margin);
  }

  /** A column keeps to one unit, so that it compares at a glance, unless a value is far off. */
  private static IntervalText of(Ranking ranking, Metric metric, Interval interval) {
    Unit.Multiple usual = ranking.multiple(metric);
    double count = Math.abs(interval.mean()) / usual.size();
    Unit.Multiple multiple =
        count == 0 || (count >= 0.01 && count < 10_000)
            ? usual
            : metric.unit().fitting(interval.mean());
    Double halfWidth = interval.halfWidth();
    return new IntervalText(
        multiple.format(interval.mean()),
        halfWidth == null ? "" : "± " + Unit.NUMBER.format(rounded(halfWidth / multiple.size())));
  }

  private static double rounded(double margin) {
    return new BigDecimal(margin)
        .round(TWO_DIGITS)
        .setScale(MAX_DECIMALS, RoundingMode.HALF_UP)
        .doubleValue();
  }

  public String text() {
    return (mean + " " + margin).strip();
  }
}
