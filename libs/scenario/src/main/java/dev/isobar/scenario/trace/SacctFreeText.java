package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.Cursor;
import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.Separator;
import dev.isobar.scenario.table.Table;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Mends the rows of sacct's output, which escapes neither a | nor a line break in a name or a
 * command. The columns that are read show where such a text ends.
 */
final class SacctFreeText {
  private static final List<String> NAMES =
      List.of(
          "JobName",
          "Constraints",
          "Comment",
          "AdminComment",
          "SystemComment",
          "Extra",
          "WorkDir",
          "SubmitLine",
          "StdIn",
          "StdOut",
          "StdErr",
          "Container",
          "WCKey");

  private final Header header;
  private final int[] texts;
  private final NavigableMap<Integer, Predicate<String>> shapes;
  private final int partition;
  private final Set<String> partitions = new HashSet<>();

  /** {@code shapes} says what a cell may look like, for each column that is read. */
  SacctFreeText(Table table, NavigableMap<Integer, Predicate<String>> shapes, int partition) {
    this.header = table.header();
    this.shapes = shapes;
    this.partition = partition;
    boolean escaped = table.separator() != Separator.PIPE;
    texts =
        NAMES.stream()
            .mapToInt(header::find)
            .filter(column -> column >= 0 && !escaped)
            .sorted()
            .toArray();
  }

  /**
   * Puts each cell under its column, if any way fits. False for a line that only goes on with the
   * text of the row above.
   */
  boolean mend(Row row, Cursor cursor) {
    if (!exists()) {
      return true;
    }
    if (row.size() < header.size()) {
      if (isText(row.size() - 1) && fits(row, -1, row.size(), 0)) {
        boolean more = true;
        while (more && row.size() < header.size()) {
          more = cursor.extendRow();
        }
      } else if (isText(header.width() - 1)
          && !fits(row, -1, Math.max(row.size(), header.find("Submit") + 1), 0)) {
        return false;
      }
    }
    for (int each = 0; each < texts.length && row.size() > header.size(); each++) {
      row.join(texts[each], bars(row, each));
    }
    return true;
  }

  /** Remembers a partition. Any text passes for one, so only other rows can show a shift. */
  void addPartition(String name) {
    partitions.add(name);
  }

  boolean exists() {
    return texts.length > 0;
  }

  private boolean isText(int column) {
    return Arrays.binarySearch(texts, column) >= 0;
  }

  /** How many of the extra bars are in this text: as few as fit, and in the last text as many. */
  private int bars(Row row, int index) {
    boolean last = index == texts.length - 1;
    int from = texts[index];
    int to = last ? header.size() : texts[index + 1];
    int extra = row.size() - header.size();
    int[] fitting =
        IntStream.rangeClosed(0, extra)
            .map(bars -> last ? extra - bars : bars)
            .filter(bars -> fits(row, from, to, bars))
            .toArray();
    if (fitting.length == 0) {
      return 0;
    }
    if (partition > from && partition < to) {
      return IntStream.concat(
              IntStream.of(fitting)
                  .filter(
                      bars ->
                          partitions.contains(row.text(partition + bars))
                              && (!last || bars == fitting[0])),
              IntStream.of(fitting).filter(bars -> !row.isEmpty(partition + bars)))
          .findFirst()
          .orElse(fitting[0]);
    }
    return fitting[0];
  }

  /** Whether the columns between two others have the right shapes, if their cells are shifted. */
  private boolean fits(Row row, int after, int before, int shift) {
    return shapes.subMap(after, false, before, false).entrySet().stream()
        .allMatch(shape -> shape.getValue().test(row.text(shape.getKey() + shift)));
  }
}
