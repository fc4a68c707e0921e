package dev.isobar.scenario.yaml;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;

/** The forms of single values. */
public final class Scalars {
  private static final String DECIMAL = "[-+]?[0-9.]+([eE][-+]?[0-9]+)?";

  public static final Form<String> TEXT =
      of(Map.of("type", List.of("string", "number", "boolean")), (path, text) -> text);

  public static final Form<Double> NUMBER = of(Map.of("type", "number"), Scalars::number);

  public static final Form<Double> MEGABYTES = amount("megabytes");

  public static final Form<Double> MEGABITS_A_SECOND = amount("megabits a second");

  /** A number, or a percentage such as {@code 70%}. */
  public static final Form<Double> SHARE = of(numberOr(" ?%"), Scalars::share);

  public static final Form<Long> WHOLE = of(Map.of("type", "integer"), Scalars::whole);

  public static final Form<Integer> INTEGER = of(Map.of("type", "integer"), Scalars::integer);

  public static final Form<Boolean> FLAG = of(Map.of("type", "boolean"), Scalars::flag);

  /** In microseconds. */
  public static final Form<Long> TIME = of(numberOr(" ?(us|ms|s|m|min|h|d)?"), TimeText::parse);

  /** A time that may be negative. */
  public static final Form<Long> SHIFT = of(TIME.schema(), Scalars::shift);

  /** A time, in seconds. */
  public static final Form<Double> SECONDS =
      of(TIME.schema(), (path, text) -> Time.toSeconds(TimeText.parse(path, text)));

  private record Single<T>(Map<String, Object> schema, BiFunction<String, String, T> parser)
      implements Form<T> {
    @Override
    public T read(Node node, String path) {
      if (!(node instanceof Node.Scalar scalar)) {
        throw node.place().error(path + " must be a single value");
      }
      if (scalar.text().isBlank()) {
        throw node.place().error(path + " has no value");
      }
      try {
        return parser.apply(path, scalar.text().strip());
      } catch (InvalidField e) {
        throw node.place().error(e.field() + " " + e.problem());
      }
    }
  }

  private Scalars() {}

  /** A form whose parser takes the path and the text, and throws {@link InvalidField}. */
  public static <T> Form<T> of(Map<String, Object> schema, BiFunction<String, String, T> parser) {
    return new Single<>(schema, parser);
  }

  public static <E extends Enum<E>> Form<E> choice(Class<E> type) {
    List<String> labels = new ArrayList<>();
    for (E constant : type.getEnumConstants()) {
      labels.add(Labels.of(constant));
    }
    return of(Map.of("enum", labels), (path, text) -> Labels.parse(type, path, text));
  }

  private static Form<Double> amount(String unit) {
    return of(NUMBER.schema(), (path, text) -> number(path, text, "a number of " + unit));
  }

  public static double number(String field, String text) {
    return number(field, text, "a number");
  }

  private static double number(String field, String text, String expected) {
    try {
      InvalidField.require(text.length() < 100, field, "is too long for a number");
      double value = new BigDecimal(text.replace("_", "")).doubleValue();
      InvalidField.require(Double.isFinite(value), field, "is too large");
      return value;
    } catch (NumberFormatException e) {
      String hint = text.contains(",") ? " (write a decimal point, and no commas)" : "";
      throw new InvalidField(field, "must be " + expected + ", not '" + text + "'" + hint);
    }
  }

  public static boolean flag(String field, String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw new InvalidField(field, "must be true or false, not '" + text + "'");
    };
  }

  public static double share(String field, String text) {
    return text.endsWith("%")
        ? number(field, text.substring(0, text.length() - 1).strip()) / 100
        : number(field, text);
  }

  private static long whole(String field, String text) {
    double rough = number(field, text);
    InvalidField.require(rough == Math.rint(rough), field, "must be a whole number, not " + text);
    InvalidField.require(Math.abs(rough) <= Long.MAX_VALUE * 1.0, field, "is too large");
    return rough == 0 ? 0 : new BigDecimal(text.replace("_", "")).longValue();
  }

  private static int integer(String field, String text) {
    long value = whole(field, text);
    InvalidField.require(value == (int) value, field, "is too large");
    return (int) value;
  }

  private static long shift(String field, String text) {
    return text.startsWith("-")
        ? -TimeText.parse(field, text.substring(1))
        : TimeText.parse(field, text);
  }

  private static Map<String, Object> numberOr(String unit) {
    return Map.of("type", List.of("number", "string"), "pattern", "^" + DECIMAL + unit + "$");
  }
}
