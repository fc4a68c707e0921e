package dev.isobar.report;

import dev.isobar.study.findings.Difference;
import dev.isobar.study.findings.Estimate;
import dev.isobar.study.findings.Metric;
import dev.isobar.study.findings.PolicyResults;
import dev.isobar.study.findings.Ranking;
import dev.isobar.text.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumMap;
import java.util.Map;

/** Figures as the terminal and the page both write them: each column of a ranking in one unit. */
public final class IntervalText {
  /**
   * A mean and its interval.
   *
   * @param range such as "1.2 to 1.5", in the unit of the mean; empty if the runs are one or alike
   */
  public record Cell(String mean, String range) {
    static final Cell NO_VALUE = new Cell("-", "");

    public String text() {
      return range.isEmpty() ? mean : mean + " (" + range + ")";
    }
  }

  private static final MathContext THREE_DIGITS = new MathContext(3);

  private final Ranking ranking;
  private final Map<Metric, Unit.Multiple> multiples = new EnumMap<>(Metric.class);

  public IntervalText(Ranking ranking) {
    this.ranking = ranking;
  }

  public Cell of(PolicyResults policy, Metric metric) {
    return policy.estimate(metric).map(estimate -> of(metric, estimate)).orElse(Cell.NO_VALUE);
  }

  /** Of the figure that ranks. */
  public Cell of(Difference difference) {
    Cell cell = of(ranking.metric(), difference.size());
    return new Cell((difference.size().mean() > 0 ? "+" : "") + cell.mean(), cell.range());
  }

  private Cell of(Metric metric, Estimate estimate) {
    Unit.Multiple multiple = multiples.computeIfAbsent(metric, ranking::multiple);
    double from = estimate.from() / multiple.size();
    double to = estimate.to() / multiple.size();
    // Three digits will do unless the ends are close.
    boolean wide = to - from > 0.1 * Math.abs(to);
    String low = Unit.NUMBER.format(wide ? rounded(from) : from);
    String high = Unit.NUMBER.format(wide ? rounded(to) : to);
    return new Cell(multiple.format(estimate.mean()), low.equals(high) ? "" : low + " to " + high);
  }

  private static double rounded(double value) {
    return new BigDecimal(value).round(THREE_DIGITS).doubleValue();
  }
}
