package dev.isobar.study.compare;

import dev.isobar.core.model.BadInput;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of {@code count} shares of a study. Kubernetes counts from 0 and people from 1: both work.
 */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(0, 1);

  private static final Pattern FORM = Pattern.compile("(\\d{1,6})/(\\d{1,6})");

  public Shard {
    if (count <= 0 || index < 0 || index > count) {
      throw invalid(index + "/" + count);
    }
  }

  public static Shard parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw invalid(text);
    }
    return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  private static BadInput invalid(String text) {
    return new BadInput("--shard takes I/N with I at most N, such as 0/4, not '" + text + "'");
  }

  boolean has(int round) {
    return round % count == index % count;
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
