package dev.isobar.scenario.table;

import dev.isobar.scenario.yaml.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where a file's data starts, and how it is split.
 *
 * @param header its column names, or none
 * @param sample the cells of its first row of data, or none
 * @param titleLines how many lines above the table were neither empty nor comments
 */
public record Table(
    Path file,
    Separator separator,
    long firstLine,
    Header header,
    List<String> sample,
    int titleLines) {
  private static final int MAX_TITLE_LINES = 30;
  private static final int MAX_COMMENT_LINES = 200_000;

  /** What a row is, to someone who looks for the start of a table. */
  public enum Start {
    NO,
    HEADER,
    DATA
  }

  /** Finds the first row that starts a table, under the first separator that gives one. */
  public static @Nullable Table find(
      Path file, BiFunction<List<String>, Separator, Start> recognise) {
    for (Separator separator : Separator.values()) {
      try (Cursor cursor = whole(file, separator).open()) {
        Table table = find(file, separator, cursor, recognise);
        if (table != null) {
          return table;
        }
      } catch (Cursor.Garbled wrongSeparator) {
        // Another separator may make sense of it.
      }
    }
    return null;
  }

  private static @Nullable Table find(
      Path file,
      Separator separator,
      Cursor cursor,
      BiFunction<List<String>, Separator, Start> recognise) {
    int titles = 0;
    Table commented = null;
    for (Row row = cursor.next();
        row != null && titles <= MAX_TITLE_LINES && row.line() <= MAX_COMMENT_LINES;
        row = cursor.next()) {
      List<String> cells = row.cells();
      Start start = recognise.apply(cells, separator);
      if (start == Start.HEADER) {
        Table table =
            new Table(file, separator, row.line() + 1, new Header(cells), List.of(), titles);
        if (!row.isComment()) {
          return table;
        }
        // A comment names the columns only if no real header follows it.
        commented = table;
      } else if (!row.isComment()) {
        if (start == Start.DATA) {
          return new Table(file, separator, row.line(), Header.NONE, cells, titles);
        }
        if (commented != null) {
          return commented;
        }
        titles++;
      }
    }
    return commented;
  }

  /** Every line of a file, comments and header included. */
  public static Table whole(Path file, Separator separator) {
    return new Table(file, separator, 0, Header.NONE, List.of(), 0);
  }

  public Table withHeader(Header names) {
    return new Table(file, separator, firstLine, names, sample, titleLines);
  }

  public Cursor open() {
    return new Cursor(this);
  }

  /** The cells of its first rows of data. */
  public List<List<String>> firstRows(int count) {
    List<List<String>> rows = new ArrayList<>();
    try (Cursor cursor = open()) {
      for (Row row = cursor.next(); row != null && rows.size() < count; row = cursor.next()) {
        if (!row.isComment()) {
          rows.add(row.cells());
        }
      }
    }
    return rows;
  }

  public Place headerPlace() {
    return place(firstLine - 1);
  }

  public Place place(long line) {
    return new Place(file.toString(), line);
  }
}
