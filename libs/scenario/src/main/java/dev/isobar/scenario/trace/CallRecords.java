package dev.isobar.scenario.trace;

import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.TimeColumn;
import dev.isobar.scenario.trace.CallLegs.Leg;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asterisk's and FreeSWITCH's call records. The rows of one call become one call, which lasts from
 * its first ring to its last hang-up, answered or not. It is held until no further row can join it.
 */
final class CallRecords implements TraceReader {
  private static final class Call {
    final List<Leg> legs = new ArrayList<>(1);
    final long start;
    long end;

    Call(Leg first) {
      start = first.start();
      end = first.end();
    }
  }

  private final TraceRows rows;
  private final CallLegs legs;
  private final ArrayDeque<Call> open = new ArrayDeque<>();
  private final Map<String, Call> byKey = new HashMap<>();
  private final Map<String, Call> byOtherKey = new HashMap<>();

  /** No row that is still to come began before this. */
  private long reached;

  /** {@code lateness} is what {@link CallLegs#lateness} gave for this file. */
  CallRecords(TraceRows rows, long lateness) {
    this.rows = rows;
    this.legs = new CallLegs(rows, lateness);
    rows.assume("a call lasts from its first ring to its hang-up, answered or not");
  }

  @Override
  public TimeColumn arrivals() {
    return legs.starts;
  }

  @Override
  public List<String> columns() {
    return List.of(rows.source("duration", legs.columns.duration()));
  }

  @Override
  public @Nullable Entry next() {
    while (reached != Time.NEVER
        && (open.isEmpty() || open.getFirst().end + CallLegs.SAME_ID >= reached)) {
      Leg leg = legs.next();
      reached = leg == null ? Time.NEVER : leg.start();
      if (leg != null) {
        add(leg);
      }
    }
    Call call = open.pollFirst();
    if (call == null) {
      return null;
    }
    for (Leg leg : call.legs) {
      byKey.remove(leg.key(), call);
      byOtherKey.remove(leg.otherKey(), call);
    }
    return Entry.of(
        0, call.start, null, null, rows.draft().duration(Time.toSeconds(call.end - call.start)));
  }

  private void add(Leg leg) {
    Call call = callOf(leg);
    if (call == null) {
      call = new Call(leg);
      open.addLast(call);
    } else {
      rows.skip("another row of the same call");
    }
    call.end = Math.max(call.end, leg.end());
    call.legs.add(leg);
    if (!leg.key().isEmpty()) {
      byKey.put(leg.key(), call);
    }
    if (!leg.otherKey().isEmpty()) {
      byOtherKey.put(leg.otherKey(), call);
    }
  }

  /**
   * Two rows that were only bridged to the same third channel, as in a transfer, stay two calls.
   */
  private @Nullable Call callOf(Leg leg) {
    Call call = ongoing(byKey.get(leg.key()), leg);
    call = call != null ? call : ongoing(byKey.get(leg.otherKey()), leg);
    return call != null ? call : ongoing(byOtherKey.get(leg.key()), leg);
  }

  private static @Nullable Call ongoing(@Nullable Call call, Leg leg) {
    return call != null && leg.start() <= call.end + leg.slack() ? call : null;
  }
}
