package dev.isobar.core.balancer;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.Ticket;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Input;
import dev.isobar.core.policy.SiteJob;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A site's movable jobs, in groups of those that are alike. A search passes a whole group in one
 * step, so jobs that cannot go to a site do not slow the search for those that can.
 */
final class MovableJobs {
  /**
   * What a group's jobs have in common.
   *
   * @param dataScale the power of two of the megabytes that a move would carry
   * @param barred the sites that are not eligible for a reason other than a batch job's cores
   */
  private record Likeness(
      boolean call, boolean running, long cores, int gpus, int dataScale, BitSet barred) {}

  private record Entry(SiteJob job, long order, Likeness likeness) {}

  private final Federation federation;
  private final Map<Likeness, TreeMap<Long, Entry>> groups = new HashMap<>();
  private final Long2ObjectOpenHashMap<Entry> bySerial = new Long2ObjectOpenHashMap<>();
  private long nextOrder;

  MovableJobs(Federation federation) {
    this.federation = federation;
  }

  /** A job that is known already keeps its place in the order. */
  void put(SiteJob job) {
    Entry before = take(job.job().serial());
    if (job.movable()) {
      Entry entry = new Entry(job, before == null ? nextOrder++ : before.order(), likeness(job));
      bySerial.put(job.job().serial(), entry);
      groups
          .computeIfAbsent(entry.likeness(), likeness -> new TreeMap<>())
          .put(entry.order(), entry);
    }
  }

  void remove(long serial) {
    take(serial);
  }

  private @Nullable Entry take(long serial) {
    Entry entry = bySerial.remove(serial);
    if (entry != null) {
      TreeMap<Long, Entry> group = requireNonNull(groups.get(entry.likeness()));
      group.remove(entry.order());
      if (group.isEmpty()) {
        groups.remove(entry.likeness());
      }
    }
    return entry;
  }

  /** As {@code PolicyContext.visitMovableJobs} describes. */
  void visit(Predicate<SiteJob> visitor) {
    PriorityQueue<Entry> oldest = new PriorityQueue<>(Comparator.comparingLong(Entry::order));
    groups.values().forEach(group -> oldest.add(group.firstEntry().getValue()));
    for (Entry entry = oldest.poll(); entry != null; entry = oldest.poll()) {
      if (visitor.test(entry.job())) {
        Map.Entry<Long, Entry> next =
            requireNonNull(groups.get(entry.likeness())).higherEntry(entry.order());
        if (next != null) {
          oldest.add(next.getValue());
        }
      }
    }
  }

  private Likeness likeness(SiteJob job) {
    Ticket ticket = TicketView.ticketOf(job.job());
    BitSet barred = new BitSet(0);
    if (ticket.call() || !ticket.options().plain()) {
      for (int site = 0; site < federation.size(); site++) {
        if (!federation.canRun(ticket.job(), ticket.home(), site)) {
          barred.set(site);
        }
      }
    }
    double megabytes = job.inputs(ticket.home()).stream().mapToDouble(Input::megabytes).sum();
    return new Likeness(
        ticket.call(),
        job.running(),
        ticket.cores(),
        ticket.options().gpus(),
        Math.getExponent(megabytes),
        barred);
  }
}
