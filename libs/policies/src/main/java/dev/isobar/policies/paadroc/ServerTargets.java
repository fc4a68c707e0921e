package dev.isobar.policies.paadroc;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.provisioning.ServerDemand;
import dev.isobar.policies.selection.SiteRanking;

/**
 * How many servers each site is meant to use: the reported load, assigned to the most efficient
 * sites first.
 */
final class ServerTargets {
  private final PolicyContext context;
  private final double fill;
  private final int[] ranking;
  private final int[] servers;
  private double overload = 1;

  /** Servers are filled to the fraction {@code fill}. At first all are in use. */
  ServerTargets(PolicyContext context, double fill) {
    this.context = context;
    this.fill = fill;
    this.ranking = SiteRanking.byEfficiency(context.federation());
    this.servers = context.federation().sites().stream().mapToInt(Site::servers).toArray();
  }

  /** Most efficient first. Do not change it. */
  int[] ranking() {
    return ranking;
  }

  int servers(int site) {
    return servers[site];
  }

  /** The demand above which a site is a source, in millionths of a core. */
  long upperBound(int site) {
    long capacity = servers[site] * context.federation().site(site).serverCapacity();
    return Math.round(capacity * fill * overload);
  }

  /**
   * Recomputes the targets. If the sites cannot hold the load, every bound rises in proportion.
   * Returns the best peer that has fewer servers awake or waking than it is now meant to use, or
   * -1.
   */
  int adapt() {
    int[] serversUp = new int[servers.length];
    double load = 0;
    double capacity = 0;
    for (int index : ranking) {
      if (context.inService(index)) {
        Site site = context.federation().site(index);
        LoadReport report = context.report(index);
        load += ServerDemand.of(site, report) * serverWork(site);
        capacity += site.servers() * serverWork(site);
        serversUp[index] = report.awakeServers() + report.wakingServers();
      }
    }
    // Even with no load one server stays, for the first call to find.
    double wanted = Math.max(load / fill, 1e-3);
    overload = capacity == 0 ? 1 : Math.max(1, wanted / capacity);
    allocate(wanted);
    for (int index : ranking) {
      if (serversUp[index] < servers[index] && index != context.self()) {
        return index;
      }
    }
    return -1;
  }

  private void allocate(double load) {
    double left = load;
    for (int index : ranking) {
      Site site = context.federation().site(index);
      double work = serverWork(site);
      if (left <= 0 || !context.inService(index)) {
        servers[index] = 0;
      } else if (left >= site.servers() * work) {
        servers[index] = site.servers();
      } else {
        servers[index] = Math.max(1, ServerDemand.roundUp(site, left / work));
      }
      left -= servers[index] * work;
    }
  }

  private static double serverWork(Site site) {
    return site.coresPerServer() * site.effectiveSpeed();
  }
}
