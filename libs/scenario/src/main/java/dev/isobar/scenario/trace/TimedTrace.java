package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.DateText;
import dev.isobar.scenario.workload.PresumedOrder;
import dev.isobar.scenario.workload.Source;
import java.util.Optional;

/** A trace on the scenario's clock, before its origins are matched with sites. */
public record TimedTrace(Trace trace, Timing timing, TraceClock clock) {

  OrderedEntries open(Source.Pass run) {
    PresumedOrder presumed = trace.knowsOrder() ? null : run.presumed();
    TraceOrder order =
        presumed == null ? trace.order() : TraceOrder.sorted(trace.presumedBeginning());
    TraceClock.Part part = clock.part(trace, timing, order.beginning());
    TracePass pass = trace.open(run.random("fields"), run.notes());
    pass.reader().narrow(part.from(), part.to());
    if (trace.dated()) {
      pass.rows().assume("time 0 is " + DateText.format(part.from(), trace.zone()));
    }
    return new OrderedEntries(trace, pass, order, presumed, part, timing, run.random("copies"));
  }

  /** The date this long after its time 0, if it has dates. */
  Optional<String> dateAfterZero(long time) {
    if (!trace.dated()) {
      return Optional.empty();
    }
    long zero = clock.part(trace, timing, trace.order().beginning()).from();
    return Optional.of(DateText.format(zero + time, trace.zone()));
  }
}
