package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Site;
import dev.isobar.policies.provisioning.ServerDemand;

/**
 * What a site can carry of the present mix of calls and batch work, in cores of speed 1.
 *
 * @param perServer on one server
 * @param most on all that its limits let it use
 */
record SiteCapacity(double perServer, double most) {
  static SiteCapacity of(Site site, DemandSample sample, CallArrivals arrivals) {
    double ofBatch = site.coresPerServer() * site.effectiveSpeed();
    double share = sample.callShare();
    if (share == 0) {
      return new SiteCapacity(ofBatch, site.servers() * ofBatch);
    }
    double ofCalls = sample.callSize() * callsPerServer(site, sample.callSize());
    double perServer = 1 / (share / ofCalls + (1 - share) / ofBatch);
    double limit = sample.callSize() * arrivals.maxCalls(site) / share;
    return new SiteCapacity(perServer, Math.min(site.servers() * perServer, limit));
  }

  static double callsPerServer(Site site, double callSize) {
    double room = Cores.toCores(site.serverCallCapacity()) * site.effectiveSpeed();
    // The size is a mean of rounded figures, so a call that just fits must not be rounded away.
    return Math.min(site.limits().callsPerServer(), Math.floor(room / callSize + 1e-3));
  }

  /** The servers that would carry as much of this demand as the site can. */
  int serversFor(Site site, double demand) {
    double carried = Math.min(demand, most);
    return carried <= 0 ? 0 : ServerDemand.roundUp(site, carried / perServer);
  }

  double on(int servers) {
    return Math.min(most, servers * perServer);
  }
}
