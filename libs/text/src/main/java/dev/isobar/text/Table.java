package dev.isobar.text;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. A column of numbers is aligned to the right. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();
  private final boolean headed;

  /** With no headings, no heading row is printed. */
  public Table(String... headings) {
    headed = headings.length > 0;
    if (headed) {
      row(headings);
    }
  }

  public Table row(String... cells) {
    return row(List.of(cells));
  }

  public Table row(List<String> cells) {
    rows.add(cells.stream().map(Table::printable).toList());
    return this;
  }

  /** Users' text with each control character as '?', so that it cannot inject escape codes. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder(text);
    for (int i = 0; i < safe.length(); i++) {
      if (Character.isISOControl(safe.charAt(i))) {
        safe.setCharAt(i, '?');
      }
    }
    return safe.toString();
  }

  public void print(PrintWriter out) {
    int columns = rows.stream().mapToInt(List::size).max().orElse(0);
    int[] widths = new int[columns];
    boolean[] words = new boolean[columns];
    for (int index = 0; index < rows.size(); index++) {
      List<String> row = rows.get(index);
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
        words[column] |= !headed || (index > 0 && !isNumber(row.get(column)));
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        String padding = " ".repeat(widths[column] - row.get(column).length());
        line.append(words[column] ? row.get(column) + padding : padding + row.get(column))
            .append("  ");
      }
      out.println(line.toString().stripTrailing());
    }
    out.flush();
  }

  private static boolean isNumber(String cell) {
    return cell.isEmpty() || "0123456789+-".indexOf(cell.charAt(0)) >= 0;
  }
}
