package dev.isobar.study.findings;

import static java.util.Comparator.comparingDouble;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.yaml.Scalars;
import java.util.List;

/** The order of one sweep's values. */
final class SweptValues {
  private SweptValues() {}

  /** Ascending if all are numbers, shares or times, and otherwise as they were given. */
  static List<String> sorted(List<String> values) {
    try {
      return values.stream().sorted(comparingDouble(SweptValues::size)).toList();
    } catch (InvalidField notANumber) {
      return values;
    }
  }

  private static double size(String value) {
    return Character.isLetter(value.charAt(value.length() - 1))
        ? Time.toSeconds(TimeText.parse("value", value))
        : Scalars.share("value", value);
  }
}
