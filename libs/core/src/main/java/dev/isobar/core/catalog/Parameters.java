package dev.isobar.core.catalog;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Spelling;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Provider;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Reads and describes a policy's parameter record. */
public final class Parameters {
  /** One parameter as users see it. */
  public record Description(String name, String defaultValue, String meaning) {}

  private Parameters() {}

  public static List<Description> describe(Record values) {
    List<Description> described = new ArrayList<>();
    for (RecordComponent component : values.getClass().getRecordComponents()) {
      Parameter about = about(component);
      described.add(
          new Description(
              component.getName(), format(about, read(values, component)), about.value()));
    }
    return described;
  }

  /** The defaults with the given values in their place, or an {@link InvalidField}. */
  static <P extends Record> P bind(Provider<P> provider, Map<String, String> given) {
    P parameters = overlay(provider, given);
    provider.check(parameters);
    return parameters;
  }

  private static <P extends Record> P overlay(Provider<P> provider, Map<String, String> given) {
    P defaults = provider.defaults();
    if (given.isEmpty()) {
      return defaults;
    }
    RecordComponent[] components = defaults.getClass().getRecordComponents();
    List<String> names = Arrays.stream(components).map(RecordComponent::getName).toList();
    for (String name : given.keySet()) {
      if (!names.contains(name)) {
        String hint = Spelling.hint(name, names);
        throw new InvalidField(name, "is not a parameter of " + provider.name() + "; " + hint);
      }
    }
    Object[] values = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      String text = given.get(names.get(i));
      values[i] = text == null ? read(defaults, components[i]) : parse(components[i], text.strip());
    }
    return construct(defaults, values);
  }

  @SuppressWarnings("unchecked") // The constructor is that of the defaults' own class.
  private static <P extends Record> P construct(P defaults, Object[] values) {
    Class<?>[] types =
        Arrays.stream(defaults.getClass().getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      return (P) defaults.getClass().getConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof BadInput badInput) {
        throw badInput;
      }
      throw new IllegalStateException(defaults.getClass() + " must be a public record", e);
    }
  }

  private static Object parse(RecordComponent component, String text) {
    String name = component.getName();
    Class<?> type = component.getType();
    Parameter about = about(component);
    if (type == String.class) {
      return text;
    }
    if (type.isEnum()) {
      return parseEnum(type, name, text);
    }
    if (type == boolean.class) {
      InvalidField.require(
          text.matches("(?i)true|false"), name, "must be true or false, not '" + text + "'");
      return Boolean.valueOf(text);
    }
    if (about.time()) {
      long micros = TimeText.parse(name, text);
      InvalidField.requireBetween(name, Time.toSeconds(micros), about.min(), about.max());
      return micros;
    }
    double number = parseNumber(name, text);
    InvalidField.requireBetween(name, number, about.min(), about.max());
    if (type == double.class) {
      return number;
    }
    InvalidField.require(number == Math.rint(number), name, "must be a whole number, not " + text);
    if (type == int.class) {
      return (int) number;
    }
    return (long) number;
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // The caller has checked that it is an enum.
  private static Object parseEnum(Class type, String name, String text) {
    return Labels.parse(type, name, text);
  }

  private static double parseNumber(String name, String text) {
    try {
      return new BigDecimal(text).doubleValue();
    } catch (NumberFormatException e) {
      throw new InvalidField(name, "must be a number, not '" + text + "'");
    }
  }

  private static String format(Parameter about, Object value) {
    if (value instanceof Enum<?> constant) {
      return Labels.of(constant);
    }
    return about.time() ? TimeText.format((Long) value) : value.toString();
  }

  private static Parameter about(RecordComponent component) {
    return requireNonNull(
        component.getAnnotation(Parameter.class), component + " needs a @Parameter");
  }

  private static Object read(Record values, RecordComponent component) {
    try {
      return requireNonNull(component.getAccessor().invoke(values));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(values.getClass() + " must be a public record", e);
    }
  }
}
