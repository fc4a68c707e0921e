package dev.isobar.core.balancer;

import dev.isobar.core.message.Ticket;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.runtime.ReportChannel;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a balancer knows of the sites: their reports, its own placements, and which are in service.
 */
final class PeerView {
  /** Placements on one site that no report of it includes yet. */
  private static final class Unreported {
    long demand;
    double work;
    long gpus;
  }

  private final Federation federation;
  private final int self;
  private final ReportChannel channel;
  private final Int2ObjectOpenHashMap<LoadReport> received = new Int2ObjectOpenHashMap<>(2);
  private final Int2ObjectOpenHashMap<Unreported> unreported = new Int2ObjectOpenHashMap<>(2);
  private final BitSet outOfService = new BitSet(0);
  private final BitSet unreachable = new BitSet(0);
  private boolean allInService = true;
  private LoadReport own;
  private boolean ownReported;

  PeerView(Federation federation, int self, ReportChannel channel) {
    this.federation = federation;
    this.self = self;
    this.channel = channel;
    this.own = LoadReport.initial(self, federation.site(self));
  }

  LoadReport report(int site) {
    if (site == self) {
      return own;
    }
    LoadReport posted = channel.read(site);
    return posted != null && received.isEmpty() ? posted : newest(site, posted);
  }

  /** Apart from {@link #report}, which is then short enough to be inlined in a pass over sites. */
  private LoadReport newest(int site, @Nullable LoadReport posted) {
    LoadReport sent = received.get(site);
    if (sent != null && (posted == null || sent.at() > posted.at())) {
      return sent;
    }
    if (sent != null) {
      // Kept, the answers to refusals and probes would come to one for each pair of sites.
      received.remove(site);
    }
    return posted != null ? posted : LoadReport.initial(site, federation.site(site));
  }

  long demand(int site) {
    return report(site).demand() + unreportedDemand(site);
  }

  long unreportedDemand(int site) {
    Unreported placed = unreported.isEmpty() ? null : unreported.get(site);
    return placed == null ? 0 : placed.demand;
  }

  long gpuDemand(int site) {
    Unreported placed = unreported.get(site);
    return report(site).gpuDemand() + (placed == null ? 0 : placed.gpus);
  }

  double work(int site) {
    Unreported placed = unreported.isEmpty() ? null : unreported.get(site);
    return report(site).work() + (placed == null ? 0 : placed.work);
  }

  BalancerState.PeerReport describe(int site, long now) {
    LoadReport report = report(site);
    boolean reported =
        site == self ? ownReported : received.containsKey(site) || channel.read(site) != null;
    return new BalancerState.PeerReport(
        federation.site(site).name(),
        inService(site),
        reported ? Time.toSeconds(Math.max(0, now - report.at())) : null,
        Cores.toCores(report.demand()),
        Cores.toCores(demand(site)),
        report.runningJobs(),
        report.queuedJobs());
  }

  /** Fetches the reports that these peers published before this balancer subscribed. */
  void catchUp(Peers peers) {
    channel.catchUp(peers);
  }

  void update(LoadReport report) {
    if (report.site() == self) {
      own = report;
      ownReported = true;
    } else {
      received.put(report.site(), report);
    }
  }

  void forget(int site) {
    received.remove(site);
  }

  void placed(int site, Ticket ticket) {
    Unreported placed = unreported.computeIfAbsent(site, key -> new Unreported());
    placed.demand += federation.site(site).footprint(ticket.kind(), ticket.cores());
    placed.work += ticket.work();
    placed.gpus += ticket.options().gpus();
  }

  void counted(int site, ToBalancer.Counted counted) {
    Unreported placed = unreported.get(site);
    if (placed != null) {
      placed.demand -= counted.demand();
      placed.work = Math.max(0, placed.work - counted.work());
      placed.gpus = Math.max(0, placed.gpus - counted.gpus());
      if (placed.demand <= 0) {
        unreported.remove(site);
      }
    }
  }

  boolean allInService() {
    return allInService;
  }

  boolean inService(int site) {
    return allInService || (!outOfService.get(site) && !unreachable.get(site));
  }

  /** Returns whether that is a change. */
  boolean setOutOfService(List<Integer> sites) {
    BitSet before = (BitSet) outOfService.clone();
    outOfService.clear();
    sites.forEach(outOfService::set);
    updateAllInService();
    return !outOfService.equals(before);
  }

  /** Returns whether that is a change. Either way, acknowledgements may have been lost. */
  boolean setReachable(int site, boolean reachable) {
    unreported.remove(site);
    boolean changed = unreachable.get(site) == reachable;
    unreachable.set(site, !reachable);
    updateAllInService();
    return changed;
  }

  private void updateAllInService() {
    allInService = outOfService.isEmpty() && unreachable.isEmpty();
  }
}
