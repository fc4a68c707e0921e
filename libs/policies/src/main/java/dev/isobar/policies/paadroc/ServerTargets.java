package dev.isobar.policies.paadroc;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.provisioning.ServerDemand;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;

/**
 * How many servers each site is meant to use: the reported load, assigned to the most efficient
 * sites first.
 */
final class ServerTargets {
  private final PolicyContext context;
  private final double fill;
  private final Efficiencies order;

  /** Sites of this rank or worse use no server. */
  private int ranksInUse;

  /** The better sites that use fewer servers than they have, and how many. */
  private final Int2IntOpenHashMap partlyUsed = new Int2IntOpenHashMap(2);

  private double overload = 1;

  /** Servers are filled to the fraction {@code fill}. At first all are in use. */
  ServerTargets(PolicyContext context, double fill) {
    this.context = context;
    this.fill = fill;
    this.order = Efficiencies.of(context.federation());
    this.ranksInUse = context.sites();
  }

  int ranksInUse() {
    return ranksInUse;
  }

  int servers(int site) {
    return order.rankOf(site) >= ranksInUse
        ? 0
        : partlyUsed.getOrDefault(site, order.servers(site));
  }

  /** The demand above which a site is a source, in millionths of a core. */
  long upperBound(int site) {
    return upperBound(site, servers(site));
  }

  /** The same, for a caller that has the site's {@link #servers} already. */
  long upperBound(int site, int servers) {
    long capacity = servers * context.federation().site(site).serverCapacity();
    return Math.round(capacity * fill * overload);
  }

  /**
   * Recomputes the targets. If the sites cannot hold the load, every bound rises in proportion.
   * Returns the best peer that has fewer servers awake or waking than it is now meant to use, or
   * -1.
   */
  int adapt() {
    double load = 0;
    double capacity = 0;
    int firstWithSleepers = context.sites();
    for (int rank = 0; rank < context.sites(); rank++) {
      int index = order.siteAt(rank);
      if (context.inService(index)) {
        LoadReport report = context.report(index);
        load += ServerDemand.of(context.federation().site(index), report) * order.serverWork(index);
        capacity += order.servers(index) * order.serverWork(index);
        if (rank < firstWithSleepers && powered(report) < order.servers(index)) {
          firstWithSleepers = rank;
        }
      }
    }
    // Even with no load one server stays, for the first call to find.
    double wanted = Math.max(load / fill, 1e-3);
    overload = capacity == 0 ? 1 : Math.max(1, wanted / capacity);
    allocate(wanted);
    for (int rank = firstWithSleepers; rank < ranksInUse; rank++) {
      int index = order.siteAt(rank);
      if (index != context.self()
          && context.inService(index)
          && powered(context.report(index)) < servers(index)) {
        return index;
      }
    }
    return -1;
  }

  private void allocate(double load) {
    partlyUsed.clear();
    double left = load;
    for (ranksInUse = 0; ranksInUse < context.sites() && left > 0; ranksInUse++) {
      int index = order.siteAt(ranksInUse);
      double work = order.serverWork(index);
      int servers = order.servers(index);
      if (!context.inService(index)) {
        servers = 0;
      } else if (left < servers * work) {
        servers = Math.max(1, ServerDemand.roundUp(context.federation().site(index), left / work));
      }
      if (servers < order.servers(index)) {
        partlyUsed.put(index, servers);
      }
      left -= servers * work;
    }
  }

  private static int powered(LoadReport report) {
    return report.awakeServers() + report.wakingServers();
  }
}
