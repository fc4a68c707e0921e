package dev.isobar.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** What a figure is counted in, and the multiples in which people read it. */
public enum Unit {
  SECONDS(
      new Multiple(1e-3, " ms"),
      new Multiple(1, " s"),
      new Multiple(60, " min"),
      new Multiple(3600, " h"),
      new Multiple(86_400, " d")),
  JOULES(new Multiple(3.6e3, " Wh"), new Multiple(3.6e6, " kWh"), new Multiple(3.6e9, " MWh")),
  WATTS(new Multiple(1, " W"), new Multiple(1e3, " kW"), new Multiple(1e6, " MW")),
  GRAMS(new Multiple(1, " g"), new Multiple(1e3, " kg"), new Multiple(1e6, " t")),
  SHARE(new Multiple(0.01, "%")),
  NUMBER(new Multiple(1, ""));

  /** So many of the base unit, and what follows a number of them. */
  public record Multiple(double size, String suffix) {
    public String format(double value) {
      double count = value / size;
      return NumberFormats.plain(
              Math.abs(count) < 0.1
                  ? new BigDecimal(count).round(new MathContext(2)).doubleValue()
                  : count)
          + suffix;
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Multiple> multiples;

  Unit(Multiple... multiples) {
    this.multiples = List.of(multiples);
  }

  /** From the smallest to the largest. */
  public List<Multiple> multiples() {
    return multiples;
  }

  /** One multiple for all these values, midway between the smallest and the largest but 0. */
  public Multiple fittingAll(double... values) {
    DoubleSummaryStatistics sizes =
        DoubleStream.of(values).map(Math::abs).filter(size -> size > 0).summaryStatistics();
    if (sizes.getCount() == 0) {
      return fitting(0);
    }
    // However small the smallest, the largest must stay a number that can be read.
    return fitting(Math.max(Math.sqrt(sizes.getMin() * sizes.getMax()), sizes.getMax() / 1000));
  }

  /** The largest multiple that leaves a number worth reading. */
  public Multiple fitting(double value) {
    Multiple fitting = multiples.get(0);
    for (Multiple multiple : multiples) {
      // 90 s reads better than 1.5 min.
      double least = this == SECONDS && multiple.size() > 1 ? 2 * multiple.size() : multiple.size();
      if (least <= (value == 0 ? 1 : Math.abs(value)) || value == multiple.size()) {
        fitting = multiple;
      }
    }
    return fitting;
  }

  public String format(double value) {
    return fitting(value).format(value);
  }
}
