package dev.isobar.scenario.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.regex.Matcher.quoteReplacement;

import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Users' text in a CSV trace. Text that a spreadsheet would take for a formula, or that a reader
 * would trim or split, is written behind an apostrophe, with those characters percent-encoded.
 */
final class CellText {
  private static final String BLANK = "[\\s\\p{Z}\\ufeff\\u200b]";
  private static final Pattern AWKWARD_IN_CELL =
      Pattern.compile("\\p{Cc}|^" + BLANK + "|" + BLANK + "\\z");
  private static final Pattern AWKWARD_IN_WORD = Pattern.compile("[\\p{Cc},;|]|" + BLANK);
  private static final Pattern ENCODED = Pattern.compile("(%[0-9A-F]{2})+");
  private static final Pattern FORMULA = Pattern.compile("'*+[=+@-]");
  private static final HexFormat PERCENT = HexFormat.of().withPrefix("%").withUpperCase();

  private CellText() {}

  static String ofCell(String text) {
    return written(text, AWKWARD_IN_CELL);
  }

  /** One word of a list. */
  static String ofWord(String text) {
    return written(text, AWKWARD_IN_WORD);
  }

  static String read(String written) {
    if (!isMarked(written)) {
      return written;
    }
    return ENCODED
        .matcher(written.substring(1))
        .replaceAll(bytes -> quoteReplacement(URLDecoder.decode(bytes.group(), UTF_8)));
  }

  private static String written(String text, Pattern awkward) {
    if (!FORMULA.matcher(text).lookingAt() && !awkward.matcher(text).find() && !isMarked(text)) {
      return text;
    }
    return "'"
        + awkward
            .matcher(text.replace("%", "%25"))
            .replaceAll(found -> PERCENT.formatHex(found.group().getBytes(UTF_8)));
  }

  /** Any other apostrophe is part of the text. */
  private static boolean isMarked(String text) {
    return text.startsWith("'")
        && (FORMULA.matcher(text).lookingAt() || ENCODED.matcher(text).find());
  }
}
