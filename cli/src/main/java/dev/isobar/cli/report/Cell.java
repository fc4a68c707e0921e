package dev.isobar.cli.report;

import dev.isobar.cli.compare.findings.Difference;
import dev.isobar.cli.compare.findings.Metric;
import dev.isobar.cli.compare.findings.PolicyResults;
import dev.isobar.cli.compare.findings.Ranking;
import dev.isobar.cli.stats.Interval;
import dev.isobar.text.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * An interval as the terminal and the page both write it.
 *
 * @param margin such as "± 1.2", in the unit of the mean; empty for a single run
 */
record Cell(String mean, String margin) {
  static final Cell NO_VALUE = new Cell("-", "");

  private static final MathContext TWO_DIGITS = new MathContext(2);
  private static final int MAX_DECIMALS = 4;

  static Cell of(Ranking ranking, PolicyResults standing, Metric metric) {
    return standing
        .interval(metric)
        .map(interval -> of(ranking, metric, interval))
        .orElse(NO_VALUE);
  }

  static Cell of(Ranking ranking, Difference difference) {
    Cell cell = of(ranking, ranking.metric(), difference.interval());
    return new Cell((difference.interval().mean() > 0 ? "+" : "") + cell.mean, cell.margin);
  }

  /** A column keeps to one unit, so that it compares at a glance, unless a value is far off. */
  private static Cell of(Ranking ranking, Metric metric, Interval interval) {
    Unit.Multiple usual = ranking.multiple(metric);
    double count = Math.abs(interval.mean()) / usual.size();
    Unit.Multiple multiple =
        count == 0 || (count >= 0.01 && count < 10_000)
            ? usual
            : metric.unit().fitting(interval.mean());
    Double halfWidth = interval.halfWidth();
    return new Cell(
        multiple.format(interval.mean()),
        halfWidth == null ? "" : "± " + Unit.NUMBER.format(rounded(halfWidth / multiple.size())));
  }

  private static double rounded(double margin) {
    return new BigDecimal(margin)
        .round(TWO_DIGITS)
        .setScale(MAX_DECIMALS, RoundingMode.HALF_UP)
        .doubleValue();
  }

  String text() {
    return (mean + " " + margin).strip();
  }
}
