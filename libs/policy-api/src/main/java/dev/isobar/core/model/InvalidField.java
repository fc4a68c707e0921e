package dev.isobar.core.model;

import java.math.BigDecimal;

/** A bad value in one named field. Whoever read it adds the file and line, if there is one. */
public final class InvalidField extends BadInput {
  private static final long serialVersionUID = 1;

  private final String field;
  private final String problem;

  public InvalidField(String field, String problem) {
    super(field + " " + problem);
    this.field = field;
    this.problem = problem;
  }

  public static void require(boolean valid, String field, String problem) {
    if (!valid) {
      throw new InvalidField(field, problem);
    }
  }

  /** Requires {@code least <= value <= most}, which NaN never meets. */
  public static void requireBetween(String field, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw new InvalidField(
          field, "must be from " + plain(least) + " to " + plain(most) + ", not " + plain(value));
    }
  }

  public static void requireTime(String field, long micros) {
    require(micros >= 0, field, "must not be negative");
    require(micros <= Time.LIMIT, field, "must be at most 100 years");
  }

  private static String plain(double value) {
    return Math.abs(value) < 1e18
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }

  public String field() {
    return field;
  }

  public String problem() {
    return problem;
  }
}
