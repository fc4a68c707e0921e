package dev.isobar.core.model;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people write them: {@code 250ms}, {@code 30s}, {@code 2h}, or a number of seconds. */
public final class TimeText {
  private static final Pattern FORM =
      Pattern.compile("([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d+)?)\\s*(us|ms|s|min|m|h|d|)");
  private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms", "us");
  private static final long[] MICROS = {
    Time.DAY, Time.HOUR, Time.MINUTE, Time.SECOND, Time.MILLISECOND, 1
  };

  private TimeText() {}

  /** Reads microseconds, or throws {@link InvalidField} naming {@code field}. */
  public static long parse(String field, String text) {
    Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new InvalidField(
          field, "must be a time such as 250ms, 30s, 10m or 2h, not '" + text + "'");
    }
    String unit = parts.group(2).isEmpty() ? "s" : parts.group(2).replace("min", "m");
    long micros = Math.round(Double.parseDouble(parts.group(1)) * MICROS[UNITS.indexOf(unit)]);
    InvalidField.requireTime(field, micros);
    return micros;
  }

  /** Writes a time in the largest unit that keeps it whole. */
  public static String format(long micros) {
    int unit = 0;
    while (micros % MICROS[unit] != 0) {
      unit++;
    }
    return micros == 0 ? "0s" : micros / MICROS[unit] + UNITS.get(unit);
  }
}
