package dev.isobar.broker.overview;

import dev.isobar.broker.ledger.Sample;
import dev.isobar.client.Present;
import dev.isobar.client.Recent;
import dev.isobar.client.SiteStatus;
import dev.isobar.core.broker.Meters;
import dev.isobar.core.broker.OpenJobs;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.load.Load;
import dev.isobar.core.load.Occupancy;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.result.Result;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The whole federation at one moment, as the broker sees it. */
public record Overview(
    long time,
    List<SiteView> sites,
    List<SiteView> removedSites,
    Result result,
    OpenJobs jobs,
    Recent recent,
    int policyChanges,
    int openJobs,
    long backlog,
    long brokerMessages) {

  public Present present() {
    return new Present(
        sites.stream().mapToDouble(SiteView::watts).sum()
            + jobs.clouds().stream().mapToDouble(OpenJobs.OnCloud::watts).sum(),
        new SiteStatus.Servers(
            servers(SiteStatus.Servers::total),
            servers(SiteStatus.Servers::busy),
            servers(SiteStatus.Servers::idle),
            servers(SiteStatus.Servers::waking),
            servers(SiteStatus.Servers::asleep)),
        (int) sites.stream().filter(SiteView::silent).count(),
        jobs);
  }

  public Sample sample() {
    Map<String, Sample.SiteMeters> meters = new TreeMap<>();
    for (SiteView view : Stream.concat(sites.stream(), removedSites.stream()).toList()) {
      meters.put(
          view.site().name(),
          new Sample.SiteMeters(view.node().latest().at(), view.node().total().lifetime()));
    }
    return new Sample(
        time,
        meters,
        result.messages(),
        result.counters(),
        policyChanges,
        result.external().cost());
  }

  private int servers(ToIntFunction<SiteStatus.Servers> count) {
    return sites.stream().map(SiteView::servers).mapToInt(count).sum();
  }

  /** One site. Its meters and load are as it last reported them, unless it has stopped. */
  public record SiteView(
      Site site, SiteState state, boolean drained, Meters.Account node, Meters.Account balancer) {

    public LoadReport load() {
      LoadReport load = state == SiteState.STOPPED ? null : node.latest().load();
      return load == null ? LoadReport.initial(0, site) : load;
    }

    public SiteStatus.Servers servers() {
      if (state == SiteState.STOPPED) {
        return new SiteStatus.Servers(site.servers(), 0, 0, 0, site.servers());
      }
      LoadReport load = load();
      return new SiteStatus.Servers(
          site.servers(),
          load.busyServers(),
          load.awakeServers() - load.busyServers(),
          load.wakingServers(),
          site.servers() - load.awakeServers() - load.wakingServers());
    }

    /** Unlike those of its load report, these leave out the calls that queue. */
    public double carriedCalls() {
      Occupancy held = node.latest().held();
      return state == SiteState.STOPPED || held == null ? 0 : held.lines();
    }

    public double watts() {
      return state == SiteState.STOPPED ? 0 : node.latest().watts();
    }

    /** Whether it should report and does not. */
    boolean silent() {
      return state == SiteState.JOINING || state == SiteState.SUSPECT || state == SiteState.LOST;
    }

    /** Of the resource that binds. */
    public double utilization() {
      return state == SiteState.STOPPED
          ? 0
          : Load.used(site, Cores.toCores(load().used()), node.latest().held(), 1).share();
    }

    /** Whether its node answers, and its balancer does too or has signed off. */
    public boolean alive() {
      return state == SiteState.IN_SERVICE
          || state == SiteState.DRAINED
          || state == SiteState.STOPPING;
    }
  }
}
