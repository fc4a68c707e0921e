package dev.isobar.scenario.trace;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Time;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one clock of a scenario's traces: it says where each one's time 0 is, and what part is used.
 */
public final class TraceClock {
  /** The part of a trace that is used, on its own clock. {@code from} becomes time 0. */
  record Part(long from, long to) {}

  private final Map<Trace, Timing> traces = new LinkedHashMap<>();

  /** Adds a trace. All are added before any is read. */
  public void add(Trace trace, Timing timing) {
    traces.put(trace, timing);
  }

  /** {@code beginning} is the trace's first moment, or {@link Time#NEVER} if it has no jobs. */
  Part part(Trace trace, Timing timing, long beginning) {
    if (timing.needsDates() && trace.epoch() == Time.UNSET && beginning != Time.NEVER) {
      throw new BadInput(
          trace.path()
              + " has no dates, so its from and to must be times such as 2h, and its align can only be start");
    }
    long zero = zero(trace, timing, beginning);
    return new Part(
        moment(timing.from(), trace, zero, zero), moment(timing.to(), trace, zero, Time.NEVER));
  }

  private long zero(Trace trace, Timing timing, long beginning) {
    if (beginning == Time.NEVER) {
      return 0;
    }
    if (isOnCalendar(trace, timing)) {
      return Math.min(beginning + trace.epoch(), firstOnCalendarBesides(trace)) - trace.epoch();
    }
    if (timing.align() == Timing.Align.MIDNIGHT) {
      return midnight(beginning + trace.epoch(), trace.zone()) - trace.epoch();
    }
    return timing.align() == Timing.Align.START ? beginning : 0;
  }

  private static boolean isOnCalendar(Trace trace, Timing timing) {
    return requireNonNullElse(timing.align(), Timing.Align.CALENDAR) == Timing.Align.CALENDAR
        && (trace.dated() || (timing.needsDates() && trace.epoch() != Time.UNSET));
  }

  /**
   * The others are read through, since nothing would show that a presumption about them was wrong.
   */
  private long firstOnCalendarBesides(Trace own) {
    long first = Time.NEVER;
    for (Map.Entry<Trace, Timing> each : traces.entrySet()) {
      Trace trace = each.getKey();
      if (!trace.equals(own)
          && isOnCalendar(trace, each.getValue())
          && trace.order().beginning() != Time.NEVER) {
        first = Math.min(first, trace.order().beginning() + trace.epoch());
      }
    }
    return first;
  }

  private static long moment(Timing.@Nullable Limit limit, Trace trace, long zero, long otherwise) {
    if (limit == null) {
      return otherwise;
    }
    return limit.isDate() ? limit.micros() - trace.epoch() : zero + limit.micros();
  }

  private static long midnight(long micros, ZoneId zone) {
    ZonedDateTime local = Instant.ofEpochSecond(Math.floorDiv(micros, Time.SECOND)).atZone(zone);
    return local.toLocalDate().atStartOfDay(zone).toEpochSecond() * Time.SECOND;
  }
}
