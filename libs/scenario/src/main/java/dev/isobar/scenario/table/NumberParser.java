package dev.isobar.scenario.table;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.scenario.table.Notation.Decimal;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers and lengths of time in one table. {@code 1,234} may be a fraction or a
 * thousand: the file's other numbers decide, and if they do not, the user is asked.
 */
public final class NumberParser {
  /** As many as a long holds, which is more than a double does. */
  private static final int MAX_DIGITS = 18;

  private static final double[] TENS = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17,
    1e18
  };

  /** Compiled only for a file that has something besides plain numbers. */
  private static final class Spellings {
    static final Pattern WITH_POINT = number(",", "\\.");
    static final Pattern WITH_COMMA = number("\\.", ",");
    static final Pattern GROUP_BLANK =
        Pattern.compile("(?<=\\d)[ '\u2019\u00a0\u202f](?=\\d{3}(\\D|$))");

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

  private final Table table;
  private final ShapeMatcher clocks = new ShapeMatcher(CLOCK);
  private final boolean stated;
  private @Nullable Decimal decimal;
  private boolean sawPoint;
  private boolean presumedPoint;

  public NumberParser(Table table, Notation notation) {
    this.table = table;
    this.decimal = notation.decimal();
    this.stated = decimal != null;
  }

  public static boolean isNumber(String text) {
    String bare = bare(text);
    return Spellings.WITH_POINT.matcher(bare).matches()
        || Spellings.WITH_COMMA.matcher(bare).matches();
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
    char[] chars = row.chars();
    int end = row.end(column);
    int start = row.start(column);
    int first = chars[start] == '-' ? start + 1 : start;
    int stop = Math.min(end, first + MAX_DIGITS);
    int mark = -1;
    long digits = 0;
    for (int at = first; at < stop; at++) {
      char digit = (char) (chars[at] - '0');
      if (digit < 10) {
        digits = digits * 10 + digit;
      } else if (mark < 0) {
        mark = at;
      } else {
        return spelledOut(row, column);
      }
    }
    int fraction = mark < 0 ? 0 : stop - mark - 1;
    boolean couldBeThousands =
        fraction == 3 && mark > first && mark <= first + 3 && chars[first] != '0';
    boolean plain =
        mark < 0
            ? first < end && stop == end
            : end - first > 1
                && areDigits(chars, stop, end)
                && isDecimalMark(chars[mark], couldBeThousands);
    return plain ? (first > start ? -digits : digits) / TENS[fraction] : spelledOut(row, column);
  }

  private static boolean areDigits(char[] chars, int from, int to) {
    while (from < to && chars[from] >= '0' && chars[from] <= '9') {
      from++;
    }
    return from == to;
  }

  /** Whether a number's only mark starts its fraction, as far as is known without reading on. */
  private boolean isDecimalMark(char mark, boolean couldBeThousands) {
    if (mark == ',') {
      if (decimal == null && !presumedPoint && !couldBeThousands) {
        decimal = Decimal.COMMA;
      }
      return !presumedPoint && (!couldBeThousands || (decimal == Decimal.COMMA && !mixesMarks()));
    }
    sawPoint |= mark == '.' && !couldBeThousands;
    if (mark != '.' || !couldBeThousands || decimal == Decimal.POINT) {
      return mark == '.';
    }
    // Only where commas are decimal marks do spreadsheets separate cells by semicolons.
    presumedPoint = decimal == null && table.separator() != Separator.SEMICOLON;
    return presumedPoint;
  }

  private boolean mixesMarks() {
    return !stated && sawPoint && decimal == Decimal.COMMA;
  }

  private double spelledOut(Row row, int column) {
    if (row.startsWithLetter(column) || row.contains(column, ':')) {
      // Spares the patterns a whole column of words, dates or times.
      return Double.NaN;
    }
    String text = bare(row.text(column));
    boolean point = Spellings.WITH_POINT.matcher(text).matches();
    boolean comma = Spellings.WITH_COMMA.matcher(text).matches();
    if (!point && !comma) {
      return Double.NaN;
    }
    if (text.indexOf(',') >= 0 || text.indexOf('.') >= 0) {
      point = point && (!comma || decimal(row, text) == Decimal.POINT);
      if (!point && presumedPoint) {
        throw ambiguous(
            row, "'" + text + "' has a decimal comma, but earlier numbers have a point");
      }
    }
    return Double.parseDouble(
        point ? text.replace(",", "") : text.replace(".", "").replace(',', '.'));
  }

  private Decimal decimal(Row row, String text) {
    if (decimal == null) {
      Set<Decimal> seen = EnumSet.noneOf(Decimal.class);
      try (Cursor cursor = table.open()) {
        for (Row each = cursor.next(); each != null && seen.isEmpty(); each = cursor.next()) {
          for (String cell : each.cells()) {
            boolean point = Spellings.WITH_POINT.matcher(bare(cell)).matches();
            if (point != Spellings.WITH_COMMA.matcher(bare(cell)).matches()) {
              seen.add(point ? Decimal.POINT : Decimal.COMMA);
            }
          }
        }
      }
      decimal = seen.size() == 1 ? seen.iterator().next() : null;
    }
    if (decimal == null || mixesMarks()) {
      throw ambiguous(row, "'" + text + "' could be a fraction or thousands");
    }
    return decimal;
  }

  private BadInput ambiguous(Row row, String problem) {
    return table.place(row.line()).error(problem + "; set decimal to point or comma");
  }

  private static String bare(String text) {
    return Spellings.GROUP_BLANK.matcher(text).replaceAll("").replace('\u2212', '-');
  }

  static InvalidField bad(Row row, int column, String field, String wanted) {
    String text = row.text(column);
    String shown = text.length() > 40 ? text.substring(0, 40) + "..." : text;
    return new InvalidField(
        field, text.isEmpty() ? "is empty" : "must be " + wanted + ", not '" + shown + "'");
  }
}
