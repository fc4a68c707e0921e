package dev.isobar.broker.metrics;

import dev.isobar.broker.overview.Overview;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Time;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Gauges and counters that read the newest {@link Overview}. The counters outlive restarts. */
final class OverviewMetrics {
  private final MeterRegistry registry;
  private final List<Meter> meters = new ArrayList<>();
  private final MultiGauge policy;
  private volatile Overview overview;

  OverviewMetrics(MeterRegistry registry, Overview first, double speed) {
    this.registry = registry;
    this.overview = first;
    this.policy =
        MultiGauge.builder("isobar.policy.info")
            .description("The policies in force")
            .register(registry);
    Tags none = Tags.empty();
    gauge("isobar.speed", "Seconds of model time in a second of wall time", none, all -> speed);
    gauge("isobar.model.time.seconds", "Model time", none, all -> Time.toSeconds(all.time()));
    gauge("isobar.open.jobs", "Unfinished jobs, the backlog aside", none, Overview::openJobs);
    gauge(
        "isobar.backlog.jobs", "Batch jobs that wait on disk", none, all -> (double) all.backlog());
    counter("isobar.policy.changes", "Changes of the policies", none, Overview::policyChanges);
    counter(
        "isobar.external.energy.joules",
        "Energy of ended jobs on external clouds",
        none,
        all -> all.result().external().energyJoules());
    counter(
        "isobar.external.cost",
        "Cost of ended jobs on external clouds",
        none,
        all -> all.result().external().cost());
    messages("", "broker", all -> (double) all.brokerMessages());
    for (int site = 0; site < first.sites().size(); site++) {
      registerSite(site, first.sites().get(site).site().name());
    }
    update(first);
  }

  void update(Overview newest) {
    overview = newest;
    Tags names =
        Tags.of("policy", newest.result().policy(), "power_policy", newest.result().powerPolicy());
    policy.register(List.of(MultiGauge.Row.of(names, 1)));
  }

  void remove() {
    policy.register(List.of());
    meters.forEach(registry::remove);
  }

  private void registerSite(int index, String name) {
    Tags tags = Tags.of("site", name);
    Function<ToDoubleFunction<Overview.SiteView>, ToDoubleFunction<Overview>> its =
        read -> all -> read.applyAsDouble(all.sites().get(index));
    for (SiteState state : SiteState.values()) {
      gauge(
          "isobar.site.state",
          "1 for the state that the broker sees the site in",
          tags.and("state", Labels.of(state)),
          its.apply(site -> site.state() == state ? 1 : 0));
    }
    Map<String, ToDoubleFunction<Overview.SiteView>> servers =
        Map.of(
            "busy", site -> site.servers().busy(),
            "idle", site -> site.servers().idle(),
            "waking", site -> site.servers().waking(),
            "asleep", site -> site.servers().asleep());
    servers.forEach(
        (state, read) ->
            gauge(
                "isobar.site.servers",
                "Servers by power state",
                tags.and("state", state),
                its.apply(read)));
    gauge("isobar.site.cores", "Cores installed", tags, its.apply(site -> site.site().cores()));
    gauge(
        "isobar.site.utilization.ratio",
        "The share of all cores that jobs hold",
        tags,
        its.apply(Overview.SiteView::utilization));
    gauge(
        "isobar.site.running.jobs",
        "Jobs that run",
        tags,
        its.apply(site -> site.load().runningJobs()));
    gauge(
        "isobar.site.queued.jobs",
        "Jobs in the site's queue",
        tags,
        its.apply(site -> site.load().queuedJobs()));
    gauge(
        "isobar.site.power.watts",
        "The draw, as last reported",
        tags,
        its.apply(site -> site.node().latest().watts()));
    counter(
        "isobar.site.energy.joules",
        "Energy used, in model time",
        tags,
        its.apply(site -> site.node().total().lifetime().joules()));
    counter(
        "isobar.site.carbon.grams",
        "CO2 equivalent of the energy",
        tags,
        its.apply(site -> site.node().total().lifetime().carbonGrams()));
    counter(
        "isobar.site.electricity.cost",
        "Price of the energy",
        tags,
        its.apply(site -> site.node().total().lifetime().electricityCost()));
    messages(name, "node", its.apply(site -> (double) site.node().total().messages()));
    messages(name, "balancer", its.apply(site -> (double) site.balancer().total().messages()));
  }

  private void messages(String site, String sender, ToDoubleFunction<Overview> read) {
    counter(
        "isobar.messages",
        "Messages sent, heartbeats and repeats aside",
        Tags.of("site", site, "sender", sender),
        read);
  }

  private void gauge(String name, String description, Tags tags, ToDoubleFunction<Overview> read) {
    meters.add(
        Gauge.builder(name, () -> read.applyAsDouble(overview))
            .description(description)
            .tags(tags)
            .register(registry));
  }

  private void counter(
      String name, String description, Tags tags, ToDoubleFunction<Overview> read) {
    meters.add(
        FunctionCounter.builder(name, this, self -> read.applyAsDouble(self.overview))
            .description(description)
            .tags(tags)
            .register(registry));
  }
}
