package dev.isobar.scenario.series;

import static java.util.Objects.requireNonNull;

import java.util.Currency;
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
      List.of("per-kWh", "per-MWh", "cents-per-kWh"),
      "pri[cjsx]|preis|precio|prezzo|lmp|lbmp|(eur|usd|gbp|dkk|sek|nok|pln|[$\u20ac\u00a3]).*wh",
      "day.?ahead",
      "wh");

  private static final String PER_ENERGY =
      "[ _.(\\[-]*(?:/|per)?[ _-]*(kwh|mwh|mj|(?:kilo|mega)watt[ -]?hour)";
  private static final Pattern MASS =
      Pattern.compile(
          "(?i)(?<![a-z])(kg|g|grams?|lbs?|pounds?|t|tonnes?)[ _.-]*(?:co[2\u2082][ _-]?(?:eq?)?)?"
              + PER_ENERGY);

  /** Takes the whole word before the energy, so that no part of it is overlooked. */
  private static final Pattern MONEY = Pattern.compile("(?i)([^ _.,/(\\[-]*?)" + PER_ENERGY);

  private static final Pattern HUNDREDTHS =
      Pattern.compile(
          "(?iu)(?<!\\p{L})((euro?)?cents?|pence|[\u00f8\u00f6]re|rappen)(?!\\p{L})|\u00a2"
              + "|(?-i:[(\\[_ ](c|p|cts?|snt|Rp\\.)[)\\]]?$)"
              + "|(?<!\\p{L})(c|p|(eur)?cts?|cts? ?(eur|\u20ac)|c ?\u20ac|snt|rp(?=\\.)|(?-i:GBp))"
              + PER_ENERGY);

  /** Besides the codes of ISO 4217. A word for the price itself names no currency. */
  private static final Pattern MAIN_CURRENCY =
      Pattern.compile("(?iu)|(us|au?|ca|nz|r)?\\p{Sc}|euros?|dollars?|kr|z\u0142|price|cost|rate");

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

  /** The unit that a name states, or null if it states none that is understood. */
  @Nullable Unit unitIn(String name) {
    return unitIn(name, name);
  }

  /**
   * A price's unit such as per-kWh names no currency, so a {@code heading} in cents still holds.
   */
  @Nullable Unit unitIn(String name, String heading) {
    Matcher unit = (this == CARBON ? MASS : MONEY).matcher(name);
    if (!unit.find()) {
      return null;
    }
    String per = unit.group(2).toLowerCase(Locale.ROOT);
    String energy = per.equals("mj") ? "MJ" : per.startsWith("k") ? "kWh" : "MWh";
    double kilowattHours = energy.equals("MJ") ? 1 / 3.6 : energy.equals("kWh") ? 1 : 1000;
    if (this == PRICE) {
      if (HUNDREDTHS.matcher(name).find() || HUNDREDTHS.matcher(heading).find()) {
        return new Unit("in hundredths per " + energy, 1, 100 * kilowattHours);
      }
      return isMainCurrency(unit.group(1)) ? new Unit("per " + energy, 1, kilowattHours) : null;
    }
    return switch (Character.toLowerCase(unit.group(1).charAt(0))) {
      case 'g' -> new Unit("in g/" + energy, 1, kilowattHours);
      case 'k' -> new Unit("in kg/" + energy, 1000, kilowattHours);
      case 't' -> new Unit("in t/" + energy, 1e6, kilowattHours);
      default -> new Unit("in lb/" + energy, 453.59237, kilowattHours);
    };
  }

  private static boolean isMainCurrency(String word) {
    String name = word.replaceFirst("(?i).*price(?=.)", "");
    return MAIN_CURRENCY.matcher(name).matches()
        || Currency.getAvailableCurrencies().stream()
            .anyMatch(currency -> currency.getCurrencyCode().equalsIgnoreCase(name));
  }
}
