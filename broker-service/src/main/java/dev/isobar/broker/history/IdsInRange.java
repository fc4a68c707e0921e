package dev.isobar.broker.history;

import dev.isobar.broker.ledger.HistoryReader;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Says whether an id is that of a job of one range. Jobs mostly name recent jobs, and the same ones
 * as their neighbours do, so it remembers the latest ids and seldom asks the ledger.
 */
final class IdsInRange {
  private static final int REMEMBERED = 10_000;

  private final HistoryReader reader;
  private final HistoryReader.Serials range;
  private final Map<String, Boolean> latest =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true) {
        private static final long serialVersionUID = 1;

        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Boolean> eldest) {
          return size() > REMEMBERED;
        }
      };

  IdsInRange(HistoryReader reader, HistoryReader.Serials range) {
    this.reader = reader;
    this.range = range;
  }

  void add(String id) {
    latest.put(id, true);
  }

  boolean contains(String id) {
    return latest.computeIfAbsent(id, this::askLedger);
  }

  private boolean askLedger(String id) {
    return reader
        .serialOf(id)
        .filter(serial -> serial >= range.first() && serial < range.end())
        .isPresent();
  }
}
