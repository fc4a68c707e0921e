package dev.isobar.scenario.series;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a series holds, and how a column's name shows that and its unit. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
public enum Quantity {
  /** Electricity Maps gives direct and life-cycle figures; the second count all that is emitted. */
  CARBON(
      List.of("g/kWh", "kg/kWh", "kg/MWh", "lb/MWh"),
      "intensity|co[2\u2082]|carbon|moer",
      "wh",
      "intensity",
      "lca|life.?cycle",
      "actual"),
  PRICE(
      List.of("per-kWh", "per-MWh"),
      "pri[cjsx]|preis|precio|prezzo|lmp|lbmp|(eur|usd|gbp|dkk|sek|nok|pln|[$\u20ac\u00a3]).*wh",
      "day.?ahead",
      "wh");

  private static final Pattern MASS =
      Pattern.compile(
          "(?<![a-z])(kg|g|grams?|lbs?|pounds?|t|tonnes?)[ _.-]*(?:co[2\u2082][ _-]?(?:eq?)?)?[ _.-]*(?:/|per)?[ _]*([km])wh");
  private static final Pattern ENERGY =
      Pattern.compile(
          "(?:(?<!\\p{L})(c|ct|cents?|p|pence|[\u00f8\u00f6]re|\u00a2|snt)[ _.]*(?:/|per)?[ _]*)?([km])wh");

  /**
   * A value times {@code multiplier} over {@code divisor} is grams, or money, for a kilowatt-hour.
   */
  record Unit(String name, double multiplier, double divisor) {
    double convert(double value) {
      return value * multiplier / divisor;
    }
  }

  private final List<String> units;
  private final List<String> hints;

  Quantity(List<String> units, String... hints) {
    this.units = units;
    this.hints = List.of(hints);
  }

  /** The values of the key {@code unit}. */
  public List<String> units() {
    return units;
  }

  public boolean hasUnit(String unit) {
    return units.stream().anyMatch(unit::equalsIgnoreCase);
  }

  /** A listed value of this {@code unit} in grams, or money, for a kilowatt-hour. */
  public double convert(double value, String unit) {
    return requireNonNull(unitIn(unit)).convert(value);
  }

  /**
   * Patterns for a column's name. The first shows the quantity, and the others choose among such
   * columns.
   */
  List<Pattern> hints() {
    return hints.stream().map(hint -> Pattern.compile(hint, Pattern.CASE_INSENSITIVE)).toList();
  }

  /** The unit that a name states, or null. */
  @Nullable Unit unitIn(String name) {
    Matcher unit = (this == CARBON ? MASS : ENERGY).matcher(name.toLowerCase(Locale.ROOT));
    if (!unit.find()) {
      return null;
    }
    String energy = unit.group(2).equals("k") ? "kWh" : "MWh";
    double kilowattHours = energy.equals("kWh") ? 1 : 1000;
    if (this == PRICE) {
      return unit.group(1) == null
          ? new Unit("per " + energy, 1, kilowattHours)
          : new Unit("in hundredths per " + energy, 1, 100 * kilowattHours);
    }
    return switch (unit.group(1).charAt(0)) {
      case 'g' -> new Unit("in g/" + energy, 1, kilowattHours);
      case 'k' -> new Unit("in kg/" + energy, 1000, kilowattHours);
      case 't' -> new Unit("in t/" + energy, 1e6, kilowattHours);
      default -> new Unit("in lb/" + energy, 453.59237, kilowattHours);
    };
  }
}
