package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.Notation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A trace and what the user says of how to read it.
 *
 * @param header names for the columns of a file that has none
 * @param interval the length of a row of counts, or 0 to work it out
 * @param repeated whether a generator repeats it as one workflow, so that it needs no arrivals
 */
public record TraceFile(
    Path path,
    List<String> header,
    Map<Field, Column> columns,
    Notation notation,
    long interval,
    boolean repeated) {

  /**
   * A column by its name or its position from 1, whose bare numbers are multiplied by {@code unit}.
   */
  public record Column(String name, double unit) {}

  /** The column that holds a field under this header, or -1. */
  int find(Header names, Field field) {
    Column column = columns.get(field);
    return column == null ? names.find(field.label()) : names.findOrPosition(column.name());
  }

  double unit(Field field) {
    Column column = columns.get(field);
    return column == null ? 1 : column.unit();
  }

  boolean mapsByPosition() {
    return !columns.isEmpty()
        && columns.values().stream().allMatch(column -> Header.isPosition(column.name()));
  }
}
