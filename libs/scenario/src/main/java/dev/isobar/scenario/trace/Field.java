package dev.isobar.scenario.trace;

import dev.isobar.core.field.JobField;
import dev.isobar.core.field.JobFields;
import dev.isobar.core.field.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a column of a CSV trace can hold: a field of a job, or what says when jobs arrive.
 *
 * @param numeric whether it is a number or a time
 */
public record Field(String label, String meaning, boolean numeric) {
  public static final Field ARRIVAL =
      new Field("arrival", "Seconds from the start, a Unix time or a date.", true);
  public static final Field TIME_OF_DAY =
      new Field("timeOfDay", "The time or the hour, if arrival has only the date.", false);
  public static final Field START =
      new Field("start", "When it started; empty if it never did. Default: arrival.", true);
  public static final Field END = new Field("end", "When it ended, in place of a duration.", true);
  public static final Field COUNT =
      new Field("count", "The calls of one interval, in a table of counts.", true);

  public static final Field ID = of(JobFields.ID);
  public static final Field KIND = of(JobFields.KIND);
  public static final Field DURATION = of(JobFields.DURATION);
  public static final Field CORES = of(JobFields.CORES);
  public static final Field ORIGIN = of(JobFields.ORIGIN);
  public static final Field ESTIMATE = of(JobFields.ESTIMATE);
  public static final Field PATIENCE = of(JobFields.PATIENCE);
  public static final Field GROUP = of(JobFields.GROUP);

  public static List<Field> values() {
    List<Field> all = new ArrayList<>(List.of(ARRIVAL, TIME_OF_DAY, START, END, COUNT));
    for (JobField field : JobFields.ALL) {
      if (fitsACell(field)) {
        all.add(of(field));
      }
    }
    return all;
  }

  static boolean fitsACell(JobField field) {
    return field.type() != ValueType.TASK;
  }

  static Field of(JobField field) {
    String notation =
        switch (field.type()) {
          case WORDS -> " Separated by spaces.";
          case NUMBER_BY_JOB -> " As id:number, separated by spaces.";
          case JOBS -> " As id or id:number, separated by spaces.";
          default -> "";
        };
    return new Field(
        field.name(),
        field.meaning() + notation,
        field.type() == ValueType.NUMBER || field.type() == ValueType.SECONDS);
  }

  // Written out, because a record's own are generated at run time, which slows every start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Field field && label.equals(field.label);
  }

  @Override
  public int hashCode() {
    return label.hashCode();
  }
}
