package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.FileNotation;
import dev.isobar.scenario.table.NumberParser;
import dev.isobar.scenario.table.Row;
import dev.isobar.scenario.table.TimeColumn;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a file of call records, in the order in which they began. A switch writes a row at
 * its hang-up, so it holds back about as many as begin during the longest call.
 */
final class CallLegs implements TraceRows.Parser<CallLegs.Leg> {
  /** Rows with one id that lie further apart are separate calls; a spreadsheet may drop seconds. */
  static final long SAME_ID = 2 * Time.MINUTE;

  /** A channel's name may be given to the very next call. */
  private static final long SAME_CHANNEL = Time.SECOND;

  /**
   * One row.
   *
   * @param key what it shares with the other rows of its call, or empty
   * @param otherKey the key of the channel that it was bridged to, or empty
   * @param slack how long after the end of a call with its key it still belongs to that call
   */
  record Leg(long line, long start, long end, String key, String otherKey, long slack)
      implements Comparable<Leg> {
    @Override
    public int compareTo(Leg other) {
      if (start != other.start) {
        return Long.compare(start, other.start);
      }
      return end != other.end ? Long.compare(end, other.end) : Long.compare(line, other.line);
    }
  }

  private final TraceRows rows;
  final CallColumns columns;
  final TimeColumn starts;
  private final NumberParser numbers;
  private final long lateness;
  private final PriorityQueue<Leg> held = new PriorityQueue<>();
  private long latest = Long.MIN_VALUE;
  private long count;
  private boolean anySeconds;
  private boolean ended;

  CallLegs(TraceRows rows, long lateness) {
    this.rows = rows;
    this.columns = CallColumns.of(rows.table);
    FileNotation notation = rows.notation(columns.start(), -1, 1, columns.duration());
    starts = new TimeColumn(notation, columns.start(), "start");
    numbers = new NumberParser(notation);
    this.lateness = lateness;
  }

  /** Reads all rows, to find the furthest that one's start lies behind that of an earlier row. */
  static long lateness(TraceRows rows) {
    CallLegs legs = new CallLegs(rows, 0);
    long lateness = 0;
    for (Leg leg = legs.read(); leg != null; leg = legs.read()) {
      lateness = Math.max(lateness, legs.latest - leg.start());
    }
    return lateness;
  }

  @Nullable Leg next() {
    while (!ended && (held.isEmpty() || held.element().start() >= latest - lateness)) {
      Leg leg = read();
      if (leg != null) {
        held.add(leg);
      }
    }
    return held.poll();
  }

  private @Nullable Leg read() {
    Leg leg = rows.next(this);
    if (leg == null) {
      ended = true;
      if (!anySeconds && count > 2) {
        rows.warn("its times have lost their seconds, so each minute's calls arrive together");
      }
    } else {
      count++;
      latest = Math.max(latest, leg.start());
      anySeconds |= leg.start() % Time.MINUTE != 0;
    }
    return leg;
  }

  @Override
  public Leg parse(Row row) {
    rows.requireFits(row);
    long start = starts.read(row);
    InvalidField.require(starts.notation().dated(), "start", "must be a date and time");
    double duration = numbers.seconds(row, columns.duration(), "duration", 1);
    InvalidField.requireBetween("duration", duration, 0, Time.toSeconds(Time.LIMIT));
    String id = row.text(row.isEmpty(columns.call()) ? columns.leg() : columns.call());
    if (id.contains("E+")) {
      rows.warn(
          "a spreadsheet has rounded its call ids, so rows are matched by channel, and some calls may count twice");
      id = "";
    }
    String channel = row.text(columns.channel());
    if (columns.call() < 0 && channel.startsWith("Local/")) {
      rows.warn(
          "it has Local channels but no linkedid, so a call that rings several phones may count more than once");
    }
    return new Leg(
        row.line(),
        start,
        start + Time.ofSeconds(duration),
        id.isEmpty() ? channel : id,
        row.text(columns.otherLeg()),
        id.isEmpty() ? SAME_CHANNEL : SAME_ID);
  }
}
