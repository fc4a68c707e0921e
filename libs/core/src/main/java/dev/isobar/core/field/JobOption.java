package dev.isobar.core.field;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A field that is kept in {@link JobOptions}, with the way to get and set it in users' units. */
public final class JobOption {
  private final JobField field;
  private final Function<JobOptions, @Nullable Object> getter;
  private final BiConsumer<JobOptions.Builder, Object> setter;

  private JobOption(
      JobField field,
      Function<JobOptions, @Nullable Object> getter,
      BiConsumer<JobOptions.Builder, Object> setter) {
    this.field = field;
    this.getter = getter;
    this.setter = setter;
  }

  /** An option that is kept as users write it. {@code T} is the class that {@code type} names. */
  @SuppressWarnings("unchecked")
  static <T> JobOption of(
      String name,
      ValueType type,
      String meaning,
      Function<JobOptions, @Nullable T> getter,
      BiConsumer<JobOptions.Builder, T> setter) {
    return new JobOption(
        new JobField(name, type, meaning),
        getter::apply,
        (options, value) -> setter.accept(options, (T) value));
  }

  /** An option that is written in seconds and kept in microseconds. */
  static JobOption time(
      String name,
      String meaning,
      Function<JobOptions, Long> getter,
      BiConsumer<JobOptions.Builder, Long> setter) {
    return JobOption.<Double>of(
        name,
        ValueType.SECONDS,
        meaning,
        options -> Time.toSeconds(getter.apply(options)),
        (options, seconds) -> {
          InvalidField.requireBetween(name, seconds, 0, Time.toSeconds(Time.LIMIT));
          setter.accept(options, Time.ofSeconds(seconds));
        });
  }

  public JobField field() {
    return field;
  }

  /** Its value, or null if that is the default. */
  public @Nullable Object statedIn(JobOptions options) {
    Object value = getter.apply(options);
    return value == null || value.equals(getter.apply(JobOptions.NONE)) ? null : value;
  }

  /** Takes a value of the field's {@link ValueType}. Throws {@link InvalidField} for a bad one. */
  public void set(JobOptions.Builder options, Object value) {
    setter.accept(options, value);
  }
}
