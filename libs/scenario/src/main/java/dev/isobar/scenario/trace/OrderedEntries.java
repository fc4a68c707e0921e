package dev.isobar.scenario.trace;

import dev.isobar.core.model.Time;
import dev.isobar.scenario.workload.Source;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * The part of a trace that is used, in order of time from its time 0, with ids that do not repeat.
 * It holds back only as many jobs as the file's disorder needs.
 */
final class OrderedEntries implements AutoCloseable {
  /** Copies are spread over this time, or they would make bursts that the trace does not have. */
  private static final long COPY_SPREAD = 15 * Time.MINUTE;

  private record Held(Entry entry, long position) implements Comparable<Held> {
    @Override
    public int compareTo(Held other) {
      int byTime = Long.compare(entry.time(), other.entry.time());
      return byTime != 0 ? byTime : Long.compare(position, other.position);
    }
  }

  private final Trace.Reading reading;
  private final @Nullable TraceOrder survey;
  private final TraceClock.Part part;
  private final double scale;
  private final UniformRandomProvider random;
  private final long lateness;
  private final PriorityQueue<Held> held = new PriorityQueue<>();
  private final Map<String, Integer> uses = new HashMap<>();
  private long position;
  private long latest = Long.MIN_VALUE;
  private String lastId = "";
  private boolean ended;

  /** With no survey it trusts the file, and throws {@link Source.Disorder} when that was wrong. */
  OrderedEntries(
      Trace.Reading reading,
      @Nullable TraceOrder survey,
      TraceClock.Part part,
      double scale,
      UniformRandomProvider random) {
    this.reading = reading;
    this.survey = survey;
    this.part = part;
    this.scale = scale;
    this.random = random;
    this.lateness = survey == null ? 0 : survey.lateness();
  }

  @Nullable Entry next() {
    if (lateness == 0 && scale == 1) {
      return read();
    }
    while (!ended && (held.isEmpty() || held.element().entry().time() > latest - lateness)) {
      Entry entry = read();
      if (entry != null) {
        hold(entry);
      }
    }
    return held.isEmpty() ? null : held.remove().entry();
  }

  /** The time of an entry, counted from the trace's time 0. */
  long sinceZero(Entry entry) {
    return entry.time() - part.from();
  }

  /** The entry's id, with a suffix if an earlier job had it too. */
  @Nullable String uniqueId(Entry entry) {
    String id = entry.id();
    if (id == null || survey == null || survey.sharedHashes().isEmpty()) {
      return id;
    }
    int copy = id.lastIndexOf("~copy");
    if (!survey.sharedHashes().contains((copy < 0 ? id : id.substring(0, copy)).hashCode())) {
      return id;
    }
    int use = uses.merge(id, 1, Integer::sum);
    if (use == 1) {
      return id;
    }
    reading.rows().warn("some ids repeat; every row runs, the later ones as ID~2, ID~3 and so on");
    return id + "~" + use;
  }

  private @Nullable Entry read() {
    while (!ended) {
      Entry entry = reading.next();
      if (entry == null) {
        ended = true;
      } else {
        checkOrder(entry);
        if (entry.time() >= part.from() && entry.time() < part.to()) {
          return entry;
        }
        reading.rows().skip(TimedTrace.OUTSIDE);
      }
    }
    return null;
  }

  private void checkOrder(Entry entry) {
    String id = entry.id();
    if (survey == null) {
      if (entry.time() < latest || (id != null && !TraceOrder.rises(lastId, id))) {
        throw new Source.Disorder();
      }
      lastId = id == null ? lastId : id;
    } else if (latest > entry.time() + lateness) {
      throw reading.rows().table.place(0).error("the file changed while it was being read");
    }
    latest = Math.max(latest, entry.time());
  }

  private void hold(Entry entry) {
    int copies = (int) scale + (random.nextDouble() < scale % 1 ? 1 : 0);
    if (copies == 0) {
      reading.rows().skip("thinned out by scale");
    } else {
      held.add(new Held(entry, position++));
    }
    for (int copy = 1; copy < copies; copy++) {
      String id = entry.id() == null ? null : entry.id() + "~copy" + copy;
      long time = entry.time() + random.nextLong(COPY_SPREAD);
      held.add(
          new Held(new Entry(entry.line(), time, id, entry.origin(), entry.job()), position++));
    }
  }

  TraceRows rows() {
    return reading.rows();
  }

  double progress() {
    return reading.reader().progress(reading.rows().progress());
  }

  @Override
  public void close() {
    reading.close();
  }
}
