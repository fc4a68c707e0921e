package dev.isobar.broker.overview;

import dev.isobar.client.SiteStatus;
import dev.isobar.core.broker.Meters;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.load.Load;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.result.Result;
import java.util.List;

/** The whole federation at one moment, as the broker sees it. */
public record Overview(
    long time,
    List<SiteView> sites,
    Result result,
    int policyChanges,
    int openJobs,
    long backlog,
    long brokerMessages) {

  /** One site. Its meters and load are as it last reported them. */
  public record SiteView(
      Site site, SiteState state, boolean drained, Meters.Account node, Meters.Account balancer) {

    public LoadReport load() {
      LoadReport load = node.latest().load();
      return load == null ? LoadReport.initial(0, site) : load;
    }

    public SiteStatus.Servers servers() {
      LoadReport load = load();
      return new SiteStatus.Servers(
          site.servers(),
          load.busyServers(),
          load.awakeServers() - load.busyServers(),
          load.wakingServers(),
          site.servers() - load.awakeServers() - load.wakingServers());
    }

    /** Of the resource that binds. */
    public double utilization() {
      return Load.used(site, Cores.toCores(load().used()), node.latest().held(), 1).share();
    }

    /** Whether its node and its balancer both answer. */
    public boolean alive() {
      return state == SiteState.IN_SERVICE || state == SiteState.DRAINED;
    }
  }
}
