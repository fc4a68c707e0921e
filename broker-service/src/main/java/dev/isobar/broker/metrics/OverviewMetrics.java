package dev.isobar.broker.metrics;

import dev.isobar.broker.overview.Overview;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Result;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.List;

/** Gauges and counters that read the newest {@link Overview}. The counters outlive restarts. */
final class OverviewMetrics {
  private final Readers<Overview> all;
  private final MultiGauge policy;
  private volatile Overview overview;

  OverviewMetrics(MeterRegistry registry, Overview first, double speed) {
    this.overview = first;
    this.all = new Readers<>(registry, () -> overview);
    this.policy =
        MultiGauge.builder("isobar.policy.info")
            .description("The policies in force")
            .register(registry);
    all.gauge("isobar.speed", "Seconds of model time in a second of wall time", its -> speed);
    all.gauge("isobar.model.time.seconds", "Model time", its -> Time.toSeconds(its.time()));
    all.gauge("isobar.open.jobs", "Unfinished jobs, the backlog aside", Overview::openJobs);
    all.gauge("isobar.backlog.jobs", "Batch jobs that wait on disk", Overview::backlog);
    all.counter("isobar.policy.changes", "Changes of the policies", Overview::policyChanges);
    Readers<Result.External> external = all.of(its -> its.result().external());
    external.counter(
        "isobar.external.energy.joules",
        "Energy of ended jobs on external clouds",
        Result.External::energyJoules);
    external.counter(
        "isobar.external.cost", "Cost of ended jobs on external clouds", Result.External::cost);
    messages(all.of(Overview::brokerMessages).with("site", ""), "broker");
    SummaryMetrics.register(all);
    for (int site = 0; site < first.sites().size(); site++) {
      registerSite(site, first.sites().get(site).site());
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
    all.removeAll();
  }

  static void messages(Readers<Long> sent, String sender) {
    sent.with("sender", sender)
        .counter(
            "isobar.messages", "Messages sent, heartbeats and repeats aside", Long::doubleValue);
  }

  private void registerSite(int index, Site site) {
    Readers<Overview> named = all.with("site", site.name());
    SiteMetrics.register(site, named.of(its -> its.sites().get(index)));
    SummaryMetrics.registerSite(named.of(its -> its.result().sites().get(index)));
  }
}
