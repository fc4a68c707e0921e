package dev.isobar.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Figures as people read them, with four significant digits and a fitting unit. */
public final class NumberFormats {
  private static final MathContext FOUR_DIGITS = new MathContext(4);

  private NumberFormats() {}

  /** Whole from 1,000 up, with its thousands marked. */
  public static String plain(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    return Math.abs(value) >= 1000
        ? String.format(Locale.ROOT, "%,.0f", value)
        : new BigDecimal(value).round(FOUR_DIGITS).stripTrailingZeros().toPlainString();
  }

  public static String count(long value) {
    return plain((double) value);
  }

  public static String percent(double share) {
    return plain(100 * share) + "%";
  }

  /** Never in minutes or hours, so that a run reads as its JSON and its trace do. */
  public static String seconds(double seconds) {
    return seconds != 0 && Math.abs(seconds) < 1
        ? plain(1000 * seconds) + " ms"
        : plain(seconds) + " s";
  }
}
