package dev.isobar.policies.paadroc;

import dev.isobar.core.model.Site;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.roclb.Contact;
import dev.isobar.policies.roclb.Contacts;
import dev.isobar.policies.selection.Stride;
import java.util.PriorityQueue;

/** Weighs load against efficiency, to say how good a place for work a peer is. */
final class PeerScore {
  private record Rated(Contact contact, double score) implements Comparable<Rated> {
    @Override
    public int compareTo(Rated other) {
      return Double.compare(score, other.score);
    }
  }

  private final PolicyContext context;
  private final ServerTargets targets;
  private final double efficiencyWeight;
  private final Efficiencies order;
  private final double fewestWatts;

  PeerScore(PolicyContext context, ServerTargets targets, double efficiencyWeight) {
    this.context = context;
    this.targets = targets;
    this.efficiencyWeight = efficiencyWeight;
    this.order = Efficiencies.of(context.federation());
    this.fewestWatts = order.wattsPerWork(order.siteAt(0));
  }

  /** Higher is a better sink, and lower a better source. */
  double of(Contact peer) {
    return of(peer, targets.servers(peer.site()));
  }

  private double of(Contact peer, int serversInUse) {
    double efficiency = peer.wattsPerWork() <= 0 ? 1 : fewestWatts / peer.wattsPerWork();
    double load = peer.load() * order.servers(peer.site()) / Math.max(1, serversInUse);
    return efficiencyWeight * efficiency + (1 - efficiencyWeight) * (1 - load);
  }

  /**
   * Puts the highest-scoring of the peers that are below their upper bound at the list's head. Of
   * many peers it rates a sample.
   */
  void listBest(Contacts sinks) {
    PriorityQueue<Rated> best = new PriorityQueue<>();
    Stride stride = Stride.over(context, targets.ranksInUse());
    for (int rank = stride.first(); rank < targets.ranksInUse(); rank += stride.step()) {
      int index = order.siteAt(rank);
      int servers = targets.servers(index);
      if (index == context.self() || servers == 0) {
        continue;
      }
      long demand = context.demand(index);
      if (demand < targets.upperBound(index, servers)) {
        Site site = context.federation().site(index);
        Contact sink =
            new Contact(index, (double) demand / site.capacity(), order.wattsPerWork(index));
        best.add(new Rated(sink, of(sink, servers)));
        if (best.size() > Contacts.LENGTH) {
          best.remove();
        }
      }
    }
    while (!best.isEmpty()) {
      sinks.add(best.remove().contact());
    }
  }
}
