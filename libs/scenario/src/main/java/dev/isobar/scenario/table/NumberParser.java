package dev.isobar.scenario.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.table.Notation.Decimal;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the numbers and lengths of time in one table, by its notation. For one thread. */
public final class NumberParser {
  private static final int NO_MARK = -1;
  private static final int NOT_PLAIN = -2;
  private static final Set<Decimal> EITHER = Set.of(Decimal.values());

  /** Compiled only for a file that has something besides plain numbers. */
  private static final class Spellings {
    static final Pattern WITH_POINT = number(",", "\\.");
    static final Pattern WITH_COMMA = number("\\.", ",");
    static final Pattern GROUP_BLANK =
        Pattern.compile("(?<=\\d)[ '\u2019\u00a0\u202f](?=\\d{3}(\\D|$))");
    static final Pattern CURRENCY =
        Pattern.compile("(?<=^-?)[$\u20ac\u00a3]\\h?|\\h?[$\u20ac\u00a3]$");

    private static Pattern number(String group, String mark) {
      return Pattern.compile(
          "[-+]?(?="
              + mark
              + "?\\d)([1-9]\\d{0,2}("
              + group
              + "\\d{3}){1,6}|\\d*)("
              + mark
              + "\\d*)?([eE][-+]?\\d{1,3})?");
    }
  }

  private static final Pattern CLOCK =
      Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,9}):(\\d\\d):(\\d\\d)([.,]\\d+)?");

  private final FileNotation notation;
  private final ShapeMatcher clocks = new ShapeMatcher(CLOCK);

  public NumberParser(FileNotation notation) {
    this.notation = notation;
  }

  public static boolean isNumber(String text) {
    return !readings(bare(text)).isEmpty();
  }

  public double number(Row row, int column, String field) {
    double value = orNaN(row, column);
    if (Double.isNaN(value)) {
      throw bad(row, column, field, "a number");
    }
    return value;
  }

  /** A length of time in seconds: a number of {@code unit} seconds, 1:02:03, or 90s. */
  public double seconds(Row row, int column, String field, double unit) {
    double value = orNaN(row, column);
    if (!Double.isNaN(value)) {
      return value * unit;
    }
    if (row.isEmpty(column)) {
      throw bad(row, column, field, "a time");
    }
    String text = row.text(column);
    ShapeMatcher.Parts clock = clocks.match(text);
    if (clock == null || clock.number(3) > 59 || clock.number(4) > 59) {
      return Time.toSeconds(TimeText.parse(field, text));
    }
    double hours = clock.number(1) * 24.0 + clock.number(2);
    return (hours * 60 + clock.number(3)) * 60 + clock.number(4) + clock.fraction(5);
  }

  /** The cell's number, or NaN if it holds none. */
  public double orNaN(Row row, int column) {
    if (row.isEmpty(column)) {
      return Double.NaN;
    }
    int mark = onlyMark(row, column);
    if (mark == NO_MARK || (mark >= 0 && decimalAt(row, mark) == notation.decimal())) {
      return parsePlain(row, column, mark);
    }
    Set<Decimal> readings = readings(row, column);
    if (readings.isEmpty()) {
      return Double.NaN;
    }
    String text = bare(row.text(column));
    return parse(
        text,
        text.contains(".") || text.contains(",") ? choose(readings, row, text) : Decimal.POINT);
  }

  /** The decimal marks under which a cell is a number. */
  static Set<Decimal> readings(Row row, int column) {
    // Spares the patterns a whole column of plain numbers, words, dates or times.
    int mark = row.isEmpty(column) ? NOT_PLAIN : onlyMark(row, column);
    if (mark == NO_MARK) {
      return EITHER;
    }
    if (mark >= 0) {
      int first = row.start(column) + (row.initial(column) == '-' ? 1 : 0);
      boolean couldBeThousands =
          row.end(column) == mark + 4
              && mark > first
              && mark <= first + 3
              && row.chars()[first] != '0';
      return couldBeThousands ? EITHER : Set.of(decimalAt(row, mark));
    }
    return row.isEmpty(column) || row.startsWithLetter(column) || row.contains(column, ':')
        ? Set.of()
        : readings(bare(row.text(column)));
  }

  /** A number's value if its only mark is a decimal one. */
  static double roughly(Row row, int column) {
    int mark = onlyMark(row, column);
    if (mark != NOT_PLAIN) {
      return parsePlain(row, column, mark);
    }
    String bare = bare(row.text(column));
    return parse(bare, readings(bare).contains(Decimal.POINT) ? Decimal.POINT : Decimal.COMMA);
  }

  private static Decimal decimalAt(Row row, int mark) {
    return row.chars()[mark] == '.' ? Decimal.POINT : Decimal.COMMA;
  }

  private static double parsePlain(Row row, int column, int mark) {
    char[] chars = row.chars();
    int start = row.start(column);
    int length = row.end(column) - start;
    if (mark == NO_MARK || chars[mark] == '.') {
      return JavaDoubleParser.parseDouble(chars, start, length);
    }
    char[] pointed = Arrays.copyOfRange(chars, start, start + length);
    pointed[mark - start] = '.';
    return JavaDoubleParser.parseDouble(pointed, 0, length);
  }

  private static Set<Decimal> readings(String bare) {
    boolean point = Spellings.WITH_POINT.matcher(bare).matches();
    boolean comma = Spellings.WITH_COMMA.matcher(bare).matches();
    return point == comma
        ? (point ? EITHER : Set.of())
        : Set.of(point ? Decimal.POINT : Decimal.COMMA);
  }

  /** Where the one point or comma is, in a cell that is otherwise digits, perhaps after a minus. */
  private static int onlyMark(Row row, int column) {
    char[] chars = row.chars();
    int end = row.end(column);
    int first = row.start(column) + (chars[row.start(column)] == '-' ? 1 : 0);
    int mark = NO_MARK;
    for (int at = first; at < end; at++) {
      char c = chars[at];
      if (c < '0' || c > '9') {
        if (mark != NO_MARK || (c != '.' && c != ',')) {
          return NOT_PLAIN;
        }
        mark = at;
      }
    }
    return end - first > (mark == NO_MARK ? 0 : 1) ? mark : NOT_PLAIN;
  }

  private Decimal choose(Set<Decimal> readings, Row row, String text) {
    Decimal usual = notation.decimal();
    if (usual != null && readings.contains(usual)) {
      return usual;
    }
    if (readings.size() == 1 && (usual == null || notation.stated().decimal() != null)) {
      return readings.iterator().next();
    }
    String problem =
        usual == null
            ? "could be a fraction or thousands"
            : "has another decimal mark than the numbers above it";
    throw notation
        .table()
        .place(row.line())
        .error("'" + text + "' " + problem + "; set decimal to point or comma");
  }

  private static double parse(String bare, Decimal decimal) {
    return JavaDoubleParser.parseDouble(
        decimal == Decimal.POINT ? bare.replace(",", "") : bare.replace(".", "").replace(',', '.'));
  }

  private static String bare(String text) {
    String signed = Spellings.GROUP_BLANK.matcher(text).replaceAll("").replace('\u2212', '-');
    return Spellings.CURRENCY.matcher(signed).replaceFirst("");
  }

  public static InvalidField bad(Row row, int column, String field, String wanted) {
    String text = row.text(column);
    String shown = text.length() > 40 ? text.substring(0, 40) + "..." : text;
    return new InvalidField(
        field, text.isEmpty() ? "is empty" : "must be " + wanted + ", not '" + shown + "'");
  }
}
