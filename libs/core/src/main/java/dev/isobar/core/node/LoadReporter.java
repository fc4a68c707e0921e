package dev.isobar.core.node;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.message.ToNode;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.ReportChannel;
import dev.isobar.core.runtime.Timer;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.function.Supplier;

/**
 * Reports a site's load when it has changed, at most once an interval, and only if anyone reads.
 */
final class LoadReporter {
  private static final class Placed {
    long demand;
    double work;
    long gpus;
  }

  private final Federation federation;
  private final Environment environment;
  private final ReportChannel channel;
  private final Supplier<LoadReport> load;
  private final Address ownBalancer;
  private final Runnable publishNow = this::publish;
  private final Timer publishLater = this::publish;

  /** By balancer: its placements that no report to it has included yet. */
  private final Int2ObjectLinkedOpenHashMap<Placed> unreported =
      new Int2ObjectLinkedOpenHashMap<>(2);

  private Peers audience = Peers.NONE;
  private boolean wanted;
  private boolean scheduled;
  private long earliest;

  LoadReporter(
      Federation federation,
      Environment environment,
      ReportChannel channel,
      Supplier<LoadReport> load) {
    this.federation = federation;
    this.environment = environment;
    this.channel = channel;
    this.load = load;
    this.ownBalancer = Address.balancer(environment.self().site());
  }

  /** Returns whether the set of readers has changed. */
  boolean apply(ToNode.Controls controls) {
    boolean nowWanted = controls.reportLoad();
    boolean changed = nowWanted != wanted || controls.audience() != audience;
    wanted = nowWanted;
    audience = controls.audience();
    return changed;
  }

  void placed(int balancer, long demand, double work, int gpus) {
    Placed placed = unreported.computeIfAbsent(balancer, site -> new Placed());
    placed.demand += demand;
    placed.work += work;
    placed.gpus += gpus;
  }

  void loadChanged() {
    if (wanted && !scheduled) {
      scheduled = true;
      if (earliest <= environment.now()) {
        environment.defer(publishNow);
      } else {
        environment.at(earliest, publishLater);
      }
    }
  }

  void answer(Address balancer, boolean probed) {
    Placed placed = unreported.remove(balancer.site());
    if (placed != null) {
      acknowledge(balancer.site(), placed);
    }
    environment.send(balancer, new ToBalancer.Report(load.get(), probed));
  }

  private void publish() {
    scheduled = false;
    earliest = environment.now() + federation.rules().reportInterval();
    for (int left = unreported.size(); left > 0; left--) {
      int balancer = unreported.firstIntKey();
      if (reads(balancer)) {
        acknowledge(balancer, unreported.removeFirst());
      } else {
        unreported.getAndMoveToLast(balancer);
      }
    }
    LoadReport report = load.get();
    channel.publish(report, audience);
    environment.send(ownBalancer, new ToBalancer.Report(report, false));
  }

  private boolean reads(int balancer) {
    return audience == Peers.ALL
        || balancer == ownBalancer.site()
        || (audience == Peers.NEIGHBOURS
            && federation.network().neighbours(ownBalancer.site()).contains(balancer));
  }

  private void acknowledge(int balancer, Placed placed) {
    environment.send(
        Address.balancer(balancer),
        new ToBalancer.Counted(placed.demand, placed.work, placed.gpus));
  }
}
