package dev.isobar.scenario.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Column names, matched whatever their letter case, spacing and punctuation. */
public final class Header {
  public static final Header NONE = new Header(List.of());

  private static final Pattern IN_SECONDS = Pattern.compile("[ _(\\[]+(s|secs?|seconds)[)\\]]?$");

  private final List<String> names;
  private final List<String> plainNames = new ArrayList<>();

  public Header(List<String> names) {
    this.names = List.copyOf(names);
    for (String name : names) {
      plainNames.add(plain(name));
    }
  }

  public static String plain(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    String letters = lettersAndDigits(lower);
    boolean oneWord = letters.length() == lower.length();
    return oneWord ? letters : lettersAndDigits(IN_SECONDS.matcher(lower).replaceFirst(""));
  }

  private static String lettersAndDigits(String text) {
    StringBuilder kept = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (Character.isLetterOrDigit(c)) {
        kept.append(c);
      }
    }
    return kept.toString();
  }

  public List<String> names() {
    return names;
  }

  /** A column's name, or its position if it has none. */
  public String label(int column) {
    return column < names.size() && !names.get(column).isEmpty()
        ? names.get(column)
        : "column " + (column + 1);
  }

  /** The column of this name, or else of this position from 1, or -1. */
  public int findOrPosition(String name) {
    int named = find(name);
    return named < 0 && isPosition(name) ? Integer.parseInt(name) - 1 : named;
  }

  public static boolean isPosition(String name) {
    return name.matches("[1-9]\\d{0,3}");
  }

  public int size() {
    return names.size();
  }

  /** The number of columns up to the last that has a name. */
  public int width() {
    int width = names.size();
    while (width > 0 && names.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  /** The column of the first of these names that is there, or -1. */
  public int find(String... choices) {
    for (String name : choices) {
      int column = plainNames.indexOf(plain(name));
      if (column >= 0) {
        return column;
      }
    }
    return -1;
  }

  public boolean has(String... choices) {
    return find(choices) >= 0;
  }

  /** Whether another column has the same name as this one. */
  public boolean isRepeated(int column) {
    return plainNames.lastIndexOf(plainNames.get(column)) != column;
  }

  public boolean matches(List<String> cells) {
    return !names.isEmpty() && new Header(cells).plainNames.equals(plainNames);
  }
}
