package dev.isobar.core.balancer;

import dev.isobar.core.message.FencingToken;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that a policy has placed and watches. Each leaves once: refused, ended or lost. A node
 * that has crashed says nothing, so the broker is asked about them with each heartbeat.
 */
final class PlacedJobs {
  record Placement(TicketView job, int site) {
    FencingToken stamp() {
      return job.ticket().stamp();
    }
  }

  private final Long2ObjectLinkedOpenHashMap<Placement> placements =
      new Long2ObjectLinkedOpenHashMap<>(2);

  void add(TicketView job, int site) {
    placements.put(job.serial(), new Placement(job, site));
  }

  /** Forgets a job, if it was placed in the same attempt as this stamp and no later. */
  @Nullable Placement remove(FencingToken stamp) {
    Placement placement = placements.get(stamp.serial());
    boolean same =
        placement != null
            && placement.stamp().attempt() == stamp.attempt()
            && !placement.stamp().after(stamp);
    return same ? placements.remove(stamp.serial()) : null;
  }

  /** Forgets a job that has come back to this balancer with a newer stamp. */
  @Nullable Placement removeOlder(FencingToken stamp) {
    Placement placement = placements.isEmpty() ? null : placements.get(stamp.serial());
    return placement != null && stamp.after(placement.stamp())
        ? placements.remove(stamp.serial())
        : null;
  }

  boolean isEmpty() {
    return placements.isEmpty();
  }

  List<FencingToken> stamps() {
    return placements.values().stream().map(Placement::stamp).toList();
  }
}
