package dev.isobar.core.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a misspelled name was probably meant to be. */
public final class Spelling {
  private static final int MAX_COMPARED_LENGTH = 100;

  private Spelling() {}

  /** The known name with the least edit distance to {@code typed}, ignoring letter case. */
  public static Optional<String> nearest(String typed, Collection<String> known) {
    String start =
        typed.substring(0, Math.min(typed.length(), MAX_COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
    return known.stream()
        .min(Comparator.comparingInt(name -> distance(start, name.toLowerCase(Locale.ROOT))));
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
