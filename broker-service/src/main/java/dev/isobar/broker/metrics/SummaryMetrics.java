package dev.isobar.broker.metrics;

import dev.isobar.broker.overview.Overview;
import dev.isobar.client.Present;
import dev.isobar.client.Recent;
import dev.isobar.core.broker.OpenJobs;
import dev.isobar.core.result.Result;
import dev.isobar.core.result.Result.Spread;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The figures of {@code GET /summary} as gauges, so that a dashboard need compute none. */
final class SummaryMetrics {
  private static final Map<String, ToDoubleFunction<Spread>> STATISTICS =
      Map.of(
          "mean", Spread::mean,
          "p50", Spread::p50,
          "p90", Spread::p90,
          "p99", Spread::p99,
          "max", Spread::max);

  private SummaryMetrics() {}

  static void register(Readers<Overview> all) {
    registerPresent(all.of(Overview::present));
    registerRecent(all.of(Overview::recent));
    registerResult(all.of(Overview::result));
  }

  static void registerSite(Readers<Result.SiteResult> site) {
    site.gauge(
        "isobar.result.site.carbon.grams",
        "CO2 equivalent of its energy",
        Result.SiteResult::carbonGrams);
    site.gauge(
        "isobar.result.site.electricity.cost",
        "Price of its energy, which may be negative",
        Result.SiteResult::electricityCost);
  }

  private static void registerPresent(Readers<Present> now) {
    now.gauge("isobar.power.watts", "The draw of the sites and clouds", Present::watts);
    now.gauge("isobar.silent.sites", "Joining, suspect or lost", Present::silentSites);
    Readers<OpenJobs> jobs = now.of(Present::jobs);
    jobs.gauge("isobar.running.jobs", "At sites and on clouds", OpenJobs::running);
    jobs.gauge("isobar.waiting.jobs", "Never started, wherever they are held", OpenJobs::waiting);
    jobs.gauge("isobar.interrupted.jobs", "Started, and waiting again", OpenJobs::interrupted);
  }

  private static void registerRecent(Readers<Recent> recent) {
    recent.gauge(
        "isobar.recent.calls.blocked.ratio",
        "Of the calls that ended in the last 5 minutes",
        Recent::blockedShare);
    recent.gauge(
        "isobar.recent.calls.lost.ratio",
        "Blocked or dropped, of the calls that ended in the last 5 minutes",
        Recent::lostShare);
  }

  private static void registerResult(Readers<Result> result) {
    result.gauge("isobar.result.energy.joules", "Of sites and clouds", Result::totalEnergyJoules);
    result.gauge("isobar.result.carbon.grams", "Of sites and clouds", Result::carbonGrams);
    result.gauge("isobar.result.electricity.cost", "Of the sites", Result::electricityCost);
    Readers<Result.Calls> calls = result.of(Result::calls);
    calls.gauge(
        "isobar.result.calls.lost.ratio",
        "Blocked or dropped, of the calls that have ended",
        its -> its.offered() == 0 ? null : its.lostShare());
    calls.gauge(
        "isobar.result.mean.mos",
        "The mean opinion score of the calls that have ended",
        its -> its.started() == 0 ? null : its.meanMos());
    spread(
        calls,
        "isobar.result.call.setup.seconds",
        its -> its.started() == 0 ? null : its.setupSeconds());
    spread(
        result.of(Result::batch),
        "isobar.result.batch.wait.seconds",
        its -> its.started() == 0 ? null : its.waitSeconds());
  }

  private static <T> void spread(
      Readers<T> readers, String name, Function<T, @Nullable Spread> read) {
    STATISTICS.forEach(
        (statistic, value) ->
            readers
                .with("statistic", statistic)
                .gauge(
                    name,
                    "From arrival to first start, of the jobs that have ended",
                    its -> {
                      Spread spread = read.apply(its);
                      return spread == null ? null : value.applyAsDouble(spread);
                    }));
  }
}
