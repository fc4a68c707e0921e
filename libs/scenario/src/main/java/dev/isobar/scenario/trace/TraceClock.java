package dev.isobar.scenario.trace;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.table.NotationScan;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one clock of a scenario's traces: it says where each one's time 0 is, and what part is used.
 */
public final class TraceClock {
  /** The part of a trace that is used, on its own clock. {@code from} becomes time 0. */
  record Part(long from, long to) {}

  /**
   * The dates of a trace's time 0 and of the last arrival that is used, in microseconds since 1970.
   */
  public record Period(String trace, long zero, long last) {}

  private final Map<Trace, Timing> traces = new LinkedHashMap<>();

  /** Adds a trace. All are added before any is read. */
  public void add(Trace trace, Timing timing) {
    traces.put(trace, timing);
  }

  /** The periods of the traces that have dates and jobs, which are read through for it. */
  public List<Period> periods() {
    List<Period> periods = new ArrayList<>();
    traces.forEach(
        (trace, timing) -> {
          // A made-up SWF log starts in 1970.
          if (trace.dated() || Time.toSeconds(trace.epoch()) >= NotationScan.UNIX_SECONDS) {
            TraceOrder order = trace.order();
            Part part = part(trace, timing, order.beginning());
            long last = Math.min(order.end(), part.to() - 1);
            if (last >= part.from()) {
              periods.add(
                  new Period(
                      String.valueOf(trace.path().getFileName()),
                      part.from() + trace.epoch(),
                      last + trace.epoch()));
            }
          }
        });
    return periods;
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
    if (!limit.isDate()) {
      return zero + limit.micros();
    }
    ZoneId zone = limit.presumedUtc() ? trace.headerZone() : null;
    LocalDateTime local =
        LocalDateTime.ofEpochSecond(Math.floorDiv(limit.micros(), Time.SECOND), 0, ZoneOffset.UTC);
    long ahead =
        zone == null ? 0 : zone.getRules().getOffset(local).getTotalSeconds() * Time.SECOND;
    return limit.micros() - ahead - trace.epoch();
  }

  private static long midnight(long micros, ZoneId zone) {
    ZonedDateTime local = Instant.ofEpochSecond(Math.floorDiv(micros, Time.SECOND)).atZone(zone);
    return local.toLocalDate().atStartOfDay(zone).toEpochSecond() * Time.SECOND;
  }
}
