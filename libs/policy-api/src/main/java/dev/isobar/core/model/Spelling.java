package dev.isobar.core.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a misspelled name was probably meant to be. */
public final class Spelling {
  private static final int MAX_COMPARED_LENGTH = 100;
  private static final int MAX_LISTED = 40;
  private static final int MIN_PART_LENGTH = 3;

  private Spelling() {}

  /** The known name with the least edit distance to {@code typed}, ignoring letter case. */
  public static Optional<String> nearest(String typed, Collection<String> known) {
    String start = folded(typed);
    return known.stream().min(Comparator.comparingInt(name -> distance(start, folded(name))));
  }

  /** The nearest of the known names that resemble {@code typed}, if any does. */
  public static Optional<String> likely(String typed, Collection<String> known) {
    String start = folded(typed);
    return nearest(typed, known.stream().filter(name -> alike(start, folded(name))).toList());
  }

  /** Asks "did you mean ...?" if a name is {@link #likely}, and otherwise lists the choices. */
  public static String hint(String typed, Collection<String> known) {
    return likely(typed, known)
        .map(name -> "did you mean " + name + "?")
        .orElseGet(() -> choices(known));
  }

  private static String choices(Collection<String> known) {
    if (known.isEmpty()) {
      return "it has none";
    }
    return "the choices are "
        + String.join(", ", known.stream().limit(MAX_LISTED).toList())
        + (known.size() > MAX_LISTED ? " and " + (known.size() - MAX_LISTED) + " more" : "");
  }

  /** At most half of the letters differ, or one is a part of the other. */
  private static boolean alike(String a, String b) {
    boolean part =
        Math.min(a.length(), b.length()) >= MIN_PART_LENGTH && (a.contains(b) || b.contains(a));
    return part || 2 * distance(a, b) <= Math.max(a.length(), b.length());
  }

  private static String folded(String name) {
    return name.substring(0, Math.min(name.length(), MAX_COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
  }

  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
