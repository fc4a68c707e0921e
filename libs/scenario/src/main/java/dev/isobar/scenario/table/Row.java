package dev.isobar.scenario.table;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The row that a {@link Cursor} stands on, with its cells trimmed. It is refilled for each row, so
 * that reading a number makes no object. A column that the row lacks, or -1, is an empty cell.
 */
public final class Row extends CsvCallbackHandler<Row> {
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?");

  private final boolean splitsAtBlanks;
  private char[] chars = new char[256];
  private int used;
  private int[] starts = new int[32];
  private int[] ends = new int[32];
  private int size;
  private long line;
  private boolean lastQuoted;

  Row(Separator separator) {
    splitsAtBlanks = separator == Separator.BLANKS;
  }

  public long line() {
    return line;
  }

  /** The number of cells up to the last that holds anything. */
  public int width() {
    int width = size;
    while (width > 0 && starts[width - 1] == ends[width - 1]) {
      width--;
    }
    return width;
  }

  public boolean isEmpty(int column) {
    return column < 0 || column >= size || starts[column] == ends[column];
  }

  public String text(int column) {
    return isEmpty(column) ? "" : new String(chars, starts[column], ends[column] - starts[column]);
  }

  public List<String> cells() {
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < size; column++) {
      cells.add(text(column));
    }
    return cells;
  }

  /** Whether a cell is a word, or starts like one. */
  public boolean startsWithLetter(int column) {
    return !isEmpty(column) && Character.isLetter(chars[starts[column]]);
  }

  public boolean contains(int column, char wanted) {
    if (!isEmpty(column)) {
      for (int at = ends[column] - 1; at >= starts[column]; at--) {
        if (chars[at] == wanted) {
          return true;
        }
      }
    }
    return false;
  }

  public boolean isComment() {
    char first = first();
    return first == '#' || first == ';';
  }

  /** Whether this is the row of sums that a spreadsheet's user adds. */
  public boolean isTotal() {
    char first = first();
    return (first == 'T' || first == 't' || first == 'G') && TOTAL.matcher(text(0)).matches();
  }

  private char first() {
    return starts[0] == ends[0] ? ' ' : chars[starts[0]];
  }

  /** Joins a cell with the {@code more} after it, which a separator in its text had split off. */
  public void join(int column, int more) {
    size -= more;
    System.arraycopy(starts, column + 1 + more, starts, column + 1, size - column - 1);
    System.arraycopy(ends, column + more, ends, column, size - column);
  }

  char[] chars() {
    return chars;
  }

  int start(int column) {
    return starts[column];
  }

  int end(int column) {
    return ends[column];
  }

  /** Whether the last cell is quoted and holds what look like further rows. */
  boolean swallowsRows(Separator separator) {
    if (!lastQuoted) {
      return false;
    }
    int marks = 0;
    for (int at = ends[size - 1] - 1; at >= starts[size - 1]; at--) {
      if (chars[at] == '\n' || chars[at] == '\r') {
        return marks >= size - 1;
      }
      marks += chars[at] == separator.mark ? 1 : 0;
    }
    return false;
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine;
    used = 0;
    size = 0;
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    // The parser may move its buffer in the middle of a row.
    int from = used;
    used += length;
    if (used > chars.length) {
      chars = Arrays.copyOf(chars, 2 * used);
    }
    System.arraycopy(buffer, offset, chars, from, length);
    lastQuoted = quoted;
    if (splitsAtBlanks) {
      addWords(from, used);
    } else {
      addTrimmed(from, used);
    }
  }

  private void addWords(int from, int to) {
    int start = from;
    for (int at = from; at <= to; at++) {
      if (at == to || isBlank(chars[at])) {
        if (at > start) {
          addCell(start, at);
        }
        start = at + 1;
      }
    }
  }

  private void addTrimmed(int from, int to) {
    while (from < to && isBlank(chars[from])) {
      from++;
    }
    while (to > from && isBlank(chars[to - 1])) {
      to--;
    }
    // The parser leaves quotes that follow a space.
    if (to - from >= 2 && chars[from] == '"' && chars[to - 1] == '"') {
      from++;
      to--;
    }
    addCell(from, to);
  }

  private void addCell(int from, int to) {
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
    }
    starts[size] = from;
    ends[size++] = to;
  }

  private static boolean isBlank(char c) {
    return c < '\u00a0' ? c <= ' ' : c == '\u00a0' || c == '\ufeff' || c == '\u200b';
  }

  @Override
  protected @Nullable Row buildRecord() {
    return width() == 0 ? null : this;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return size;
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {}

  @Override
  protected void setEmpty() {}
}
