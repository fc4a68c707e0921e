package dev.isobar.broker.api;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Spelling;
import dev.isobar.core.model.TimeText;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the parameters of a request's query. */
final class Queries {
  private Queries() {}

  /** A misspelled filter would otherwise select everything. */
  static void requireKnown(HttpServletRequest request, List<String> known) {
    for (String name : request.getParameterMap().keySet()) {
      if (!known.contains(name)) {
        throw new InvalidField(name, "is not a known parameter; " + Spelling.hint(name, known));
      }
    }
  }

  /** A model time, in seconds or with a unit. Null if it is left out or empty. */
  static @Nullable Long time(String name, @Nullable String text) {
    return text == null || text.isEmpty() ? null : TimeText.parse(name, text);
  }
}
