package dev.isobar.scenario.trace;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.Time;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What one pass over a trace shows of its order.
 *
 * @param beginning its first moment, or {@link Time#NEVER} if it has no jobs
 * @param end its last arrival
 * @param lateness the furthest that a job's time lies behind that of an earlier row
 * @param sharedHashes the hash codes that several ids have, among which is every repeated id
 * @param suffixedIds the ids with a ~ of their own, which a repeated id must not be given
 * @param reach how far apart the jobs of a workflow arrive; {@link Time#UNSET} if it has none
 */
record TraceOrder(
    long beginning,
    long end,
    long lateness,
    IntSet sharedHashes,
    Set<String> suffixedIds,
    long reach) {
  static TraceOrder sorted(long beginning) {
    return new TraceOrder(beginning, Time.NEVER, 0, IntSets.EMPTY_SET, Set.of(), Time.UNSET);
  }

  /** With {@code earlyJobs}, it begins with its {@link LogPeriod}. */
  static TraceOrder of(Supplier<TracePass> scan, boolean earlyJobs) {
    LogPeriod period = new LogPeriod();
    Set<String> suffixed = new HashSet<>();
    DependencyScan dependencies = new DependencyScan();
    long earliest = Time.NEVER;
    long latest = Long.MIN_VALUE;
    long lateness = 0;
    // Ids that only rise cannot repeat, so nothing is kept of them until one does not.
    long rising = 0;
    String lastId = "";
    IntArrayList hashes = new IntArrayList();
    try (TracePass pass = scan.get()) {
      // Counts come out in order, so there is no need to draw all their calls.
      pass.reader().narrow(Time.NEVER, Time.NEVER);
      for (Entry entry = pass.next(); entry != null; entry = pass.next()) {
        earliest = Math.min(earliest, entry.time());
        latest = Math.max(latest, entry.time());
        lateness = Math.max(lateness, latest - entry.time());
        period.add(entry.time());
        dependencies.add(entry);
        String id = entry.id();
        if (id != null && id.indexOf('~') >= 0) {
          suffixed.add(id);
        }
        if (id != null && hashes.isEmpty() && rises(lastId, id)) {
          rising++;
          lastId = id;
        } else if (id != null) {
          hashes.add(id.hashCode());
        }
      }
      earliest = earlyJobs ? period.start() : pass.reader().beginning(earliest);
      latest = pass.reader().ending(latest);
    }
    if (!hashes.isEmpty()) {
      try (TracePass pass = scan.get()) {
        for (long read = 0; read < rising; read++) {
          hashes.add(Objects.hashCode(requireNonNull(pass.next()).id()));
        }
      }
    }
    return new TraceOrder(
        earliest, latest, lateness, repeated(hashes), suffixed, dependencies.finish(scan));
  }

  /** Longer ids come later, so that numbers rise as numbers do. */
  static boolean rises(String last, String id) {
    return id.length() == last.length() ? id.compareTo(last) > 0 : id.length() > last.length();
  }

  private static IntSet repeated(IntArrayList hashes) {
    Arrays.sort(hashes.elements(), 0, hashes.size());
    IntSet repeated = new IntOpenHashSet();
    for (int index = 1; index < hashes.size(); index++) {
      if (hashes.getInt(index) == hashes.getInt(index - 1)) {
        repeated.add(hashes.getInt(index));
      }
    }
    return repeated;
  }
}
