package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.Header;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Table;
import dev.isobar.scenario.table.TimeColumn;
import java.util.List;

/**
 * Where a call record keeps what Isobar reads of it, or -1. Numbers and names are never read.
 *
 * @param call an id that all rows of a call share
 * @param leg the id of the row's own channel
 * @param otherLeg the id of the channel that it was bridged to
 * @param channel the channel's name, for a file with no ids
 */
record CallColumns(int start, int duration, int call, int leg, int otherLeg, int channel) {
  static final int FREESWITCH_START = 4;

  private static final int ASTERISK_START = 9;

  /** The same in cdr_csv's order and in the sample one of cdr_custom. */
  private static final int UNIQUE_ID = 16;

  static CallColumns of(Table table) {
    Header header = table.header();
    if (header.size() > 0) {
      return new CallColumns(
          start(header),
          header.find("duration"),
          header.find("linkedid"),
          header.find("uniqueid", "uuid", "xml_cdr_uuid"),
          header.find("bleg_uuid", "bridge_uuid"),
          header.find("channel"));
    }
    List<String> cells = table.sample();
    int start = start(cells);
    if (start == FREESWITCH_START) {
      return new CallColumns(start, start + 3, -1, start + 6, start + 7, -1);
    }
    // In a file with no uniqueid this is userfield, which may hold a phone number.
    boolean hasId =
        UNIQUE_ID < cells.size()
            && cells.get(UNIQUE_ID).matches(".*\\d{10}[.,]\\d+|\\p{XDigit}{8}-[-\\p{XDigit}]{27}");
    int call = start == ASTERISK_START ? linkedId(cells) : -1;
    return new CallColumns(start, start + 3, call, hasId ? UNIQUE_ID : -1, -1, start - 4);
  }

  /** If it is logged, it stands just before sequence. A spreadsheet may have reshaped it. */
  private static int linkedId(List<String> cells) {
    for (int column = cells.size() - 2; column > UNIQUE_ID; column--) {
      if (cells.get(column).matches("(.*-)?\\d[\\d\\h.,E+]{7,}")
          && NumberParser.isNumber(cells.get(column + 1))) {
        return column;
      }
    }
    return -1;
  }

  static int start(Header header) {
    return header.find("calldate", "start", "start_stamp", "start_epoch", "start_time");
  }

  /** Every layout has start, answer, end, duration, billsec and the outcome in a run. */
  static int start(List<String> cells) {
    for (int at = FREESWITCH_START; at + 6 < cells.size(); at++) {
      if (TimeColumn.isTime(cells.get(at))
          && (cells.get(at + 1).isEmpty() || TimeColumn.isTime(cells.get(at + 1)))
          && TimeColumn.isTime(cells.get(at + 2))
          && NumberParser.isNumber(cells.get(at + 3))
          && NumberParser.isNumber(cells.get(at + 4))
          && !NumberParser.isNumber(cells.get(at + 5))) {
        return at;
      }
    }
    return -1;
  }
}
