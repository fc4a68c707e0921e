package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.Row;
import java.util.List;

/**
 * The column of a CSV trace that holds one field.
 *
 * @param index -1 if the trace has none
 * @param unit the seconds that a bare time in it counts
 */
record CsvColumn(TraceRows rows, Field field, int index, double unit) {
  /** Where the scenario maps a field, or else where the header names it. */
  static CsvColumn of(TraceRows rows, Field field) {
    int index = isWanted(rows.file, field) ? rows.file.find(rows.table.header(), field) : -1;
    return new CsvColumn(rows, field, index, rows.file.unit(field));
  }

  private static boolean isWanted(TraceFile file, Field field) {
    if (file.columns().containsKey(field)) {
      return true;
    }
    if (field.equals(Field.GROUP)) {
      // Another program's "group" is usually a group of users.
      return file.columns().isEmpty();
    }
    if (field.equals(Field.DURATION)) {
      return !file.columns().containsKey(Field.END);
    }
    return !List.of(Field.START, Field.END, Field.TIME_OF_DAY, Field.COUNT).contains(field);
  }

  boolean exists() {
    return index >= 0;
  }

  boolean isFilled(Row row) {
    return index >= 0 && !row.isEmpty(index);
  }

  String text(Row row) {
    return row.text(index);
  }

  double number(Row row) {
    return rows.numbers.number(row, index, field.label());
  }

  double seconds(Row row) {
    return rows.numbers.seconds(row, index, field.label(), unit);
  }

  long moment(Row row) {
    return rows.timestamps.read(row, index, field.label(), unit);
  }
}
