package dev.isobar.scenario.trace;

import dev.isobar.scenario.table.DateText;
import dev.isobar.scenario.workload.Notebook;
import dev.isobar.scenario.workload.Source;

/** A trace on the scenario's clock, before its origins are matched with sites. */
public record TimedTrace(Trace trace, Timing timing, TraceClock clock) {
  static final String OUTSIDE = "outside from and to";

  /** Reads the trace through, to see what it asks of each origin. */
  public Demand demand() {
    try {
      return demand(true);
    } catch (Source.Disorder e) {
      return demand(false);
    }
  }

  private Demand demand(boolean trusting) {
    Notebook notebook = new Notebook();
    try (OrderedEntries entries = open(new Source.Pass(0, 0, "", trusting, notebook))) {
      return Demand.of(entries, this, notebook);
    }
  }

  OrderedEntries open(Source.Pass pass) {
    TraceOrder survey = pass.trusting() && !trace.surveyed() ? null : trace.survey();
    long beginning = survey == null ? trace.presumedBeginning() : survey.beginning();
    TraceClock.Part part = clock.part(trace, timing, beginning);
    Trace.Reading reading = trace.open(pass.random("fields"), pass.notebook());
    reading.reader().narrow(part.from(), part.to());
    if (trace.dated()) {
      reading.rows().assume("time 0 is " + DateText.format(part.from(), trace.zone()));
    }
    return new OrderedEntries(reading, survey, part, timing.scale(), pass.random("copies"));
  }
}
