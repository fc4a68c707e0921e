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
 *
 * <p>It applies quotes itself, since switches do not escape those in a caller's name, and the CSV
 * parser would then refuse the file or lose rows.
 */
public final class Row extends CsvCallbackHandler<Row> {
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?");

  private final Separator separator;
  private char[] chars = new char[256];
  private int used;
  private int[] starts = new int[32];
  private int[] ends = new int[32];
  private int size;
  private long line;

  /** Whether the last cell goes on in the next piece of text. */
  private boolean open;

  private boolean spansLines;
  private int unescapedQuotes;
  private boolean garbled;

  Row(Separator separator) {
    this.separator = separator;
  }

  public long line() {
    return line;
  }

  /** The number of cells, empty ones included. */
  public int size() {
    return size;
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
    if (isEmpty(column)) {
      return "";
    }
    int start = starts[column];
    String text = new String(chars, start, ends[column] - start);
    return start > 0 && chars[start - 1] == '"' ? text.replace("\"\"", "\"") : text;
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
    return Character.isLetter(initial(column));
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
    char first = initial(0);
    return first == '#' || first == ';';
  }

  /** Whether this is the row of sums that a spreadsheet's user adds. */
  public boolean isTotal() {
    char first = initial(0);
    return (first == 'T' || first == 't' || first == 'G') && TOTAL.matcher(text(0)).matches();
  }

  /** A cell's first character, or a blank. */
  public char initial(int column) {
    return isEmpty(column) ? ' ' : chars[starts[column]];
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

  boolean isOpen() {
    return open;
  }

  void reopen() {
    open = true;
  }

  /** Whether a quote that was never closed has taken in the rows below it. */
  boolean isGarbled() {
    return garbled || (open && spansLines);
  }

  int length() {
    return used;
  }

  @Override
  protected void beginRecord(long startingLine) {
    if (open) {
      chars[used - 1] = '\n';
    } else {
      line = startingLine;
      used = 0;
      size = 0;
    }
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    // The parser may move its buffer in the middle of a row.
    int from = used;
    used += length + 1;
    if (used > chars.length) {
      chars = Arrays.copyOf(chars, 2 * used);
    }
    System.arraycopy(buffer, offset, chars, from, length);
    chars[used - 1] = separator.mark;
    if (separator == Separator.BLANKS) {
      addWords(from, used - 1);
    } else {
      addPiece(from, used - 1);
    }
  }

  private void addWords(int from, int to) {
    char[] text = chars;
    int at = from;
    while (at < to) {
      if (isBlank(text[at])) {
        at++;
        continue;
      }
      int start = at;
      while (at < to && !isBlank(text[at])) {
        at++;
      }
      addCell(start, at);
    }
  }

  private void addPiece(int from, int to) {
    while (from < to && isBlank(chars[from])) {
      from++;
    }
    while (to > from && isBlank(chars[to - 1])) {
      to--;
    }
    if (open) {
      spansLines |= chars[ends[size - 1]] == '\n';
      open = separator.quotes && staysOpen(from, to);
      garbled |= spansLines && unescapedQuotes > 0;
      from = starts[--size];
    } else if (from < to && chars[from] == '"' && separator.quotes) {
      spansLines = false;
      unescapedQuotes = 0;
      open = staysOpen(from + 1, to);
    }
    if (!open && to - from >= 2 && chars[from] == '"' && chars[to - 1] == '"') {
      addCell(from + 1, to - 1);
    } else {
      addCell(from, open ? used - 1 : to);
    }
  }

  /** A quote closes its cell if it stands last, or after a quoted name, as in "Ann" 201. */
  private boolean staysOpen(int from, int to) {
    boolean afterName = false;
    for (int at = from; at < to; at++) {
      if (chars[at] != '"') {
        continue;
      }
      if (at + 1 == to) {
        return false;
      }
      if (chars[at + 1] == '"' && (unescapedQuotes == 0 || at + 2 < to)) {
        at++;
      } else {
        afterName = ++unescapedQuotes == 1 && isBlank(chars[at + 1]);
      }
    }
    return !afterName;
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
    // Only a cell that is quoted by the rules may hold a line break.
    open &= unescapedQuotes == 0;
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
