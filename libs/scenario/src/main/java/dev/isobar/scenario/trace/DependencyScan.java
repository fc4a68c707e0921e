package dev.isobar.scenario.trace;

import dev.isobar.core.model.After;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import dev.isobar.core.workflow.DependencyOrder;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks that every id in a trace's {@code after} exists, and finds how far apart in time the jobs
 * of one workflow arrive. It remembers only the latest ids, and reads the file again for any
 * others.
 */
final class DependencyScan {
  private static final int IDS_PER_GENERATION = 10_000;
  private static final long ABSENT = Long.MIN_VALUE;

  /** The rows that name one job which has not been found yet. */
  private record Wanted(Entry first, long earliest, long latest) {
    Wanted and(Wanted other) {
      return new Wanted(first, Math.min(earliest, other.earliest), Math.max(latest, other.latest));
    }
  }

  private final Map<String, Wanted> wanted = new LinkedHashMap<>();
  private final Object2LongOpenHashMap<String> lastOfWorkflow = times();
  private Object2LongOpenHashMap<String> newer = times();
  private Object2LongOpenHashMap<String> older = times();
  private long reach = Time.UNSET;

  void add(Entry entry) {
    JobOptions options = entry.job().options();
    if (options.inWorkflow()) {
      reach = Math.max(reach, 0);
      After after = options.parents();
      for (int index = 0; index < after.size(); index++) {
        look(after.id(index), entry);
      }
      if (options.workflow() != null) {
        span(lastOfWorkflow.put(options.workflow().name(), entry.time()), entry.time());
      }
    }
    // Until a workflow shows, nothing is kept, so that other traces pay nothing.
    if (reach != Time.UNSET) {
      remember(entry);
    }
  }

  /** The reach for {@code LinkedJobs}, or {@link Time#UNSET} if no job is of a workflow. */
  long finish(Supplier<TracePass> scan) {
    if (wanted.isEmpty()) {
      return reach;
    }
    try (TracePass pass = scan.get()) {
      for (Entry entry = pass.next(); entry != null && !wanted.isEmpty(); entry = pass.next()) {
        found(entry.id(), entry);
      }
      for (Map.Entry<String, Wanted> unknown : wanted.entrySet()) {
        Entry child = unknown.getValue().first();
        String id = child.id() == null ? "line-" + child.line() : child.id();
        throw pass.rows()
            .table
            .place(child.line())
            .error(DependencyOrder.unknown(id, unknown.getKey()));
      }
    }
    return reach;
  }

  private void look(String id, Entry child) {
    long time = newer.getLong(id);
    time = time != ABSENT ? time : older.getLong(id);
    if (time == ABSENT) {
      wanted.merge(id, new Wanted(child, child.time(), child.time()), Wanted::and);
    }
    span(time, child.time());
  }

  private void remember(Entry entry) {
    if (entry.id() == null) {
      return;
    }
    found(entry.id(), entry);
    if (newer.size() == IDS_PER_GENERATION) {
      Object2LongOpenHashMap<String> oldest = older;
      oldest.clear();
      older = newer;
      newer = oldest;
    }
    newer.put(entry.id(), entry.time());
  }

  private void found(@Nullable String id, Entry parent) {
    Wanted children = wanted.isEmpty() ? null : wanted.remove(id);
    if (children != null) {
      span(children.earliest(), parent.time());
      span(children.latest(), parent.time());
    }
  }

  private void span(long one, long other) {
    if (one != ABSENT) {
      reach = Math.max(reach, Math.abs(one - other));
    }
  }

  private static Object2LongOpenHashMap<String> times() {
    Object2LongOpenHashMap<String> times = new Object2LongOpenHashMap<>();
    times.defaultReturnValue(ABSENT);
    return times;
  }
}
