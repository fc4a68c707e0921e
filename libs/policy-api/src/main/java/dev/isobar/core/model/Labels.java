package dev.isobar.core.model;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** How enum constants are spelled in files, results and the API: {@code time-shared}. */
public final class Labels {
  private Labels() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Reads a label in any letter case, or names the field and its choices. */
  public static <E extends Enum<E>> E parse(Class<E> type, String field, String label) {
    E[] constants = type.getEnumConstants();
    for (E constant : constants) {
      if (of(constant).equalsIgnoreCase(label)) {
        return constant;
      }
    }
    String choices = Arrays.stream(constants).map(Labels::of).collect(Collectors.joining(", "));
    throw new InvalidField(field, "must be one of " + choices + ", not '" + label + "'");
  }
}
