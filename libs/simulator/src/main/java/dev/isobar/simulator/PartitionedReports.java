package dev.isobar.simulator;

import dev.isobar.core.message.Address;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Network;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Clock;
import dev.isobar.core.runtime.Recovery;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hides stored reports from the readers on the other side of a partition. To send them would take a
 * link for each pair of sites that it parts. A link that is down tries again at each tick, so they
 * set out one tick after the partition has healed.
 */
final class PartitionedReports {
  private static final class Partition {
    final Set<Address> side;
    final BitSet inside = new BitSet();
    final long start;

    /** By the sites that have published during it: their last report before it. */
    final Int2ObjectOpenHashMap<LoadReport> before = new Int2ObjectOpenHashMap<>();

    long repeatAt = Time.NEVER;

    Partition(Set<Address> side, long start) {
      this.side = side;
      this.start = start;
      side.forEach(service -> inside.set(service.index()));
    }

    boolean inForce() {
      return repeatAt == Time.NEVER;
    }

    boolean separates(int reader, int site) {
      return inside.get(Address.balancer(reader).index()) != inside.get(Address.node(site).index());
    }
  }

  private final Network network;
  private final Clock clock;

  /** In the order in which they began. */
  private final List<Partition> partitions = new ArrayList<>();

  PartitionedReports(Network network, Clock clock) {
    this.network = network;
    this.clock = clock;
  }

  /** One side of each partition that is in force from now on. */
  void change(List<Set<Address>> sides) {
    List<Set<Address>> begun = new ArrayList<>(sides);
    for (Partition partition : partitions) {
      if (partition.inForce() && !begun.remove(partition.side)) {
        partition.repeatAt = clock.now() + Recovery.TICK;
      }
    }
    begun.forEach(side -> partitions.add(new Partition(side, clock.now())));
    forgetOld();
  }

  /** A site publishes the report that follows this one. */
  void published(LoadReport before) {
    if (!partitions.isEmpty()) {
      forgetOld();
      for (Partition partition : partitions) {
        if (partition.inForce()) {
          partition.before.putIfAbsent(before.site(), before);
        }
      }
    }
  }

  boolean holdsNone() {
    return partitions.isEmpty();
  }

  /** The last report that has crossed to the reader, or null if none is held back. */
  @Nullable LoadReport lastThrough(int reader, int site) {
    long sentBy = clock.now() - network.delay(site, reader);
    long partedUntil = Time.UNSET;
    LoadReport last = null;
    for (int index = 0; index < partitions.size(); index++) {
      Partition partition = partitions.get(index);
      if (partition.start <= sentBy && partition.separates(reader, site)) {
        // What one partition held back stays so if the next begins before it is repeated.
        if (last == null || partition.start > partedUntil) {
          last = partition.before.get(site);
        }
        partedUntil = Math.max(partedUntil, partition.repeatAt);
      }
    }
    return sentBy < partedUntil ? last : null;
  }

  private void forgetOld() {
    long neededFrom = clock.now() - network.longestDelay();
    for (int index = partitions.size() - 1; index >= 0; index--) {
      Partition partition = partitions.get(index);
      if (partition.repeatAt < neededFrom) {
        partitions.remove(index);
      } else {
        neededFrom = Math.min(neededFrom, partition.start);
      }
    }
  }
}
