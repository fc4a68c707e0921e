package dev.isobar.broker.metrics;

import dev.isobar.broker.overview.Overview.SiteView;
import dev.isobar.client.SiteStatus.Servers;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The metrics of one site, as it last reported. */
final class SiteMetrics {
  private static final Map<String, ToIntFunction<Servers>> POWER_STATES =
      Map.of(
          "busy", Servers::busy,
          "idle", Servers::idle,
          "waking", Servers::waking,
          "asleep", Servers::asleep);

  private SiteMetrics() {}

  static void register(Site site, Readers<SiteView> view) {
    for (SiteState state : SiteState.values()) {
      view.with("state", Labels.of(state))
          .gauge(
              "isobar.site.state",
              "1 for the state that the broker sees the site in",
              its -> its.state() == state ? 1 : 0);
    }
    view.gauge("isobar.site.drained", "1 while it is drained", its -> its.drained() ? 1 : 0);
    POWER_STATES.forEach(
        (state, count) ->
            view.of(SiteView::servers)
                .with("state", state)
                .gauge("isobar.site.servers", "Servers by power state", count::applyAsInt));
    view.gauge("isobar.site.cores", "Cores installed", its -> site.cores());
    view.gauge(
        "isobar.site.lines",
        "The calls that it can carry, if callsPerServer limits them",
        its -> lines(site));
    view.gauge(
        "isobar.site.utilization.ratio",
        "The share that jobs hold of the resource that binds",
        SiteView::utilization);
    view.gauge("isobar.site.calls", "Calls that it carries", SiteView::carriedCalls);
    view.gauge("isobar.site.power.watts", "The draw, as last reported", SiteView::watts);
    registerLoad(view.of(SiteView::load));
    registerMeters(site, view.of(its -> its.node().total().lifetime()));
    OverviewMetrics.messages(view.of(its -> its.node().total().messages()), "node");
    OverviewMetrics.messages(view.of(its -> its.balancer().total().messages()), "balancer");
  }

  private static @Nullable Double lines(Site site) {
    int each = site.limits().callsPerServer();
    return each == SiteLimits.NONE.callsPerServer() ? null : (double) site.servers() * each;
  }

  private static void registerLoad(Readers<LoadReport> load) {
    load.gauge("isobar.site.used.cores", "Cores that jobs hold", its -> Cores.toCores(its.used()));
    load.gauge("isobar.site.running.jobs", "Jobs that run", LoadReport::runningJobs);
    load.gauge("isobar.site.queued.jobs", "Jobs in the site's queue", LoadReport::queuedJobs);
  }

  private static void registerMeters(Site site, Readers<Consumption> used) {
    used.counter("isobar.site.energy.joules", "Energy used, in model time", Consumption::joules);
    used.counter(
        "isobar.site.carbon.grams", "CO2 equivalent of the energy", Consumption::carbonGrams);
    if (site.tariff().electricityPrice().values().stream().allMatch(price -> price >= 0)) {
      used.counter(
          "isobar.site.electricity.cost", "Price of the energy", Consumption::electricityCost);
    }
  }
}
