package dev.isobar.scenario.trace;

import dev.isobar.core.model.Time;
import dev.isobar.core.model.TimeText;
import dev.isobar.core.model.Workflow;
import dev.isobar.scenario.table.DateText;
import dev.isobar.scenario.workload.PresumedOrder;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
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

  private final Trace trace;
  private final TracePass pass;
  private final TraceOrder order;
  private final @Nullable PresumedOrder presumed;
  private final TraceClock.Part part;
  private final double scale;
  private final UniformRandomProvider random;
  private final long lateness;
  private final long reach;
  private final PriorityQueue<Held> held = new PriorityQueue<>();
  private final Map<String, Integer> uses = new HashMap<>();

  /** Jobs from before this moment arrive at it. */
  private final long periodStart;

  /** Checks the presumption that no job is from before the period. */
  private final @Nullable LogPeriod period;

  private final LongSummaryStatistics used = new LongSummaryStatistics();
  private long earlyJobs;
  private long position;
  private long latest = Long.MIN_VALUE;
  private String lastId = "";
  private String lastWorkflow = "";
  private long lastWorkflowAt;
  private boolean ended;

  /** If {@code order} is only {@code presumed}, it ends at the first row that refutes it. */
  OrderedEntries(
      Trace trace,
      TracePass pass,
      TraceOrder order,
      @Nullable PresumedOrder presumed,
      TraceClock.Part part,
      Timing timing,
      UniformRandomProvider random) {
    this.trace = trace;
    this.pass = pass;
    this.order = order;
    this.presumed = presumed;
    this.part = part;
    this.scale = timing.scale();
    boolean movesEarlyJobs =
        trace.listsEarlyJobs() && (timing.from() == null || !timing.from().isDate());
    periodStart = movesEarlyJobs ? order.beginning() : Long.MIN_VALUE;
    period = movesEarlyJobs && presumed != null ? new LogPeriod() : null;
    this.random = random;
    this.lateness = order.lateness();
    this.reach =
        presumed != null && scale == 1 && pass.reader().announcesWorkflows() ? 0 : order.reach();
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
    if (id == null || order.sharedHashes().isEmpty()) {
      return id;
    }
    int copy = id.lastIndexOf("~copy");
    if (!order.sharedHashes().contains((copy < 0 ? id : id.substring(0, copy)).hashCode())) {
      return id;
    }
    int use = uses.merge(id, 1, Integer::sum);
    if (use == 1) {
      return id;
    }
    while (order.suffixedIds().contains(id + "~" + use)) {
      use = uses.merge(id, 1, Integer::sum);
    }
    pass.rows().warn("some ids repeat; every row runs, the later ones as ID~2, ID~3 and so on");
    return id + "~" + use;
  }

  private @Nullable Entry read() {
    while (!ended) {
      Entry entry = pass.next();
      if (entry == null || !keepsOrder(entry)) {
        ended = true;
        finish();
      } else {
        if (period != null) {
          period.add(entry.time());
        }
        if (entry.time() < periodStart) {
          earlyJobs++;
          entry = entry.at(periodStart);
        }
        if (entry.time() >= part.from() && entry.time() < part.to()) {
          used.accept(entry.time());
          return entry;
        }
        pass.rows().skip(TraceRows.OUTSIDE);
      }
    }
    return null;
  }

  private void finish() {
    if (presumed != null && period != null && period.start() != periodStart) {
      presumed.refute();
    }
    pass.describe(
        trace.format().name(),
        used.getCount() == 0
            ? ""
            : "; its jobs arrive from " + written(used.getMin()) + " to " + written(used.getMax()));
    if (earlyJobs > 0) {
      pass.rows()
          .warn(
              "jobs that were submitted long before the rest arrive at "
                  + written(periodStart)
                  + ", where its period starts: "
                  + earlyJobs
                  + ". To keep their dates, set from to an earlier date");
    }
  }

  private String written(long time) {
    return trace.epoch() == Time.UNSET
        ? TimeText.format(time - time % Time.SECOND)
        : DateText.format(time + trace.epoch(), trace.zone());
  }

  private boolean keepsOrder(Entry entry) {
    String id = entry.id();
    if (presumed != null) {
      if (entry.time() < latest
          || (id != null && !TraceOrder.rises(lastId, id))
          || (entry.job().options().inWorkflow() && !arrivesWithItsWorkflow(entry))) {
        presumed.refute();
        return false;
      }
      lastId = id == null ? lastId : id;
    } else if (latest > entry.time() + lateness) {
      throw pass.rows().table.place(0).error("the file changed while it was being read");
    }
    latest = Math.max(latest, entry.time());
    return true;
  }

  /**
   * Checks the presumption that a stated workflow has one arrival. Names that rise cannot come
   * back.
   */
  private boolean arrivesWithItsWorkflow(Entry entry) {
    Workflow stated = entry.job().options().workflow();
    if (stated == null || reach == Time.UNSET) {
      return reach != Time.UNSET;
    }
    if (stated.name().equals(lastWorkflow)) {
      return entry.time() == lastWorkflowAt;
    }
    boolean rises = TraceOrder.rises(lastWorkflow, stated.name());
    lastWorkflow = stated.name();
    lastWorkflowAt = entry.time();
    return rises;
  }

  private void hold(Entry entry) {
    int copies = (int) scale + (random.nextDouble() < scale % 1 ? 1 : 0);
    if (copies == 0) {
      pass.rows().skip("thinned out by scale");
    } else {
      held.add(new Held(entry, position++));
    }
    for (int copy = 1; copy < copies; copy++) {
      String id = entry.id() == null ? null : entry.id() + "~copy" + copy;
      long time = entry.time() + random.nextLong(COPY_SPREAD);
      held.add(
          new Held(
              new Entry(entry.line(), time, id, entry.origin(), Time.UNSET, entry.job()),
              position++));
    }
  }

  /** See {@link TraceOrder#reach}. It is presumed to be 0. */
  long reach() {
    return reach;
  }

  /**
   * Takes a warning that jobs were not linked as written. Under a presumption, that is the cause.
   */
  void misLinked(String warning) {
    if (presumed != null) {
      presumed.refute();
    } else {
      pass.rows().warn(warning);
    }
  }

  TraceRows rows() {
    return pass.rows();
  }

  double progress() {
    return pass.reader().progress(pass.rows().progress());
  }

  @Override
  public void close() {
    pass.close();
  }
}
