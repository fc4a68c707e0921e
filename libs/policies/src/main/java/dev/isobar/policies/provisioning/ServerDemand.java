package dev.isobar.policies.provisioning;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;

/** Turns a site's demand into servers, by whichever of the site's limits binds first. */
public final class ServerDemand {
  private ServerDemand() {}

  /** How many servers the reported jobs, queued ones included, would fill. */
  public static double of(Site site, LoadReport report) {
    double servers = (double) report.demand() / site.serverCapacity();
    if (report.gpuDemand() > 0) {
      servers = Math.max(servers, (double) report.gpuDemand() / site.gpusPerServer());
    }
    if (report.callDemand() == 0) {
      return servers;
    }
    double byCores = (double) report.callDemand() / site.serverCallCapacity();
    double byCount = (double) report.calls() / site.limits().callsPerServer();
    return Math.max(servers, Math.max(byCores, byCount));
  }

  /** Whole servers, at most the site's. A rounding error does not cost a server. */
  public static int roundUp(Site site, double servers) {
    return Math.max(0, Math.min(site.servers(), (int) Math.ceil(servers - 1e-9)));
  }
}
