package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.TimeColumn;
import java.util.List;

/**
 * The column of a CSV trace that holds one field.
 *
 * @param index -1 if the trace has none
 * @param unit what its bare numbers are multiplied by
 */
record CsvColumn(NumberParser numbers, Field field, int index, double unit) {

  static CsvColumn of(TraceRows rows, NumberParser numbers, Field field) {
    return new CsvColumn(numbers, field, index(rows, field), rows.file.unit(field));
  }

  /** Where the scenario maps a field, or else where the header names it. */
  static int index(TraceRows rows, Field field) {
    return isWanted(rows.file, field) ? rows.file.find(rows.table.header(), field) : -1;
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
    return CellText.read(row.text(index));
  }

  double number(Row row) {
    return numbers.number(row, index, field.label()) * unit;
  }

  double seconds(Row row) {
    return numbers.seconds(row, index, field.label(), unit);
  }

  TimeColumn times(FileNotation notation, int timeOfDay) {
    return new TimeColumn(notation, index, timeOfDay, field.label(), unit);
  }
}
