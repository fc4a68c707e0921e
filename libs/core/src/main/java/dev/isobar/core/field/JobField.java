package dev.isobar.core.field;

import dev.isobar.core.model.Labels;
import java.util.Arrays;
import java.util.List;

/**
 * What users are told of one field of a job.
 *
 * @param choices the labels that a {@link ValueType#CHOICE} may have; otherwise empty
 */
public record JobField(String name, ValueType type, String meaning, List<String> choices) {
  JobField(String name, ValueType type, String meaning) {
    this(name, type, meaning, List.of());
  }

  static JobField choice(String name, Class<? extends Enum<?>> type, String meaning) {
    List<String> labels = Arrays.stream(type.getEnumConstants()).map(Labels::of).toList();
    return new JobField(name, ValueType.CHOICE, meaning, labels);
  }
}
