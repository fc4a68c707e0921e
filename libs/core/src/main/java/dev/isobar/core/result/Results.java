package dev.isobar.core.result;

import dev.isobar.core.load.Load;
import dev.isobar.core.load.Occupancy;
import dev.isobar.core.load.Resource;
import dev.isobar.core.message.Consumption;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Computes a {@link Result} from totals and meters. */
public final class Results {
  /** What names a run. */
  public record Heading(String scenario, String policy, String powerPolicy, long seed) {}

  /** What a site's node and balancer have used together, up to the time {@code at}. */
  public record Metered(Usage usage, long at) {}

  /**
   * The measured jobs that have not ended.
   *
   * @param coreSeconds their work, or null if it is not known
   * @param metersSettled whether the sites' lifetime meters hold the work of ended jobs and no
   *     other
   */
  public record Unfinished(long jobs, @Nullable Double coreSeconds, boolean metersSettled) {}

  private Results() {}

  /**
   * The result so far.
   *
   * @param brokerMessages messages besides those of the sites
   */
  public static Result of(
      Heading heading,
      Tally tally,
      Unfinished unfinished,
      List<Metered> sites,
      long brokerMessages) {
    Federation federation = tally.federation;
    FederationHistory history = tally.history();
    Span measure = federation.rules().measure();
    Usage total = Usage.NONE;
    double meteredWork = history.workCorrection();
    List<Result.SiteResult> siteResults = new ArrayList<>();
    List<Result.Share> origins = new ArrayList<>();
    for (int index = 0; index < history.sites().size(); index++) {
      Site site = history.sites().get(index);
      Usage usage = sites.get(index).usage();
      total = total.plus(usage);
      meteredWork += usage.lifetime().coreSeconds() * site.effectiveSpeed();
      siteResults.add(site(history, index, tally.completedBySite[index], sites.get(index)));
      origins.add(tally.origins.get(index).share(site.name()));
    }
    List<Result.Share> groups = new ArrayList<>();
    tally.groups.forEach((name, group) -> groups.add(group.share(name)));
    Result.Jobs jobs = jobs(tally, unfinished.jobs());
    CarbonAndCost rated = new CarbonAndCost(tally, sites, total.measured());
    Load offered = offeredLoad(tally);
    return new Result(
        heading.scenario(),
        heading.policy(),
        heading.powerPolicy(),
        heading.seed(),
        jobs,
        tally.work.result(jobs, unfinished, meteredWork),
        Time.toSeconds(Math.max(0, tally.lastEnd - measure.from())),
        total.measured().joules(),
        total.measured().joules() + tally.sum(Sum.EXTERNAL_JOULES),
        rated.cost,
        (long) tally.sum(Sum.MIGRATIONS),
        total.messages() + brokerMessages,
        tally.waits().distribution(),
        tally.flows().distribution(),
        Tally.ratio(tally.sum(Sum.SLOWDOWN), tally.ended(JobState.COMPLETED)),
        calls(tally),
        new Result.Batch(
            (long) tally.sum(Sum.BATCH),
            tally.batchWaits.count(),
            (long) tally.sum(Sum.BATCH_COMPLETED),
            tally.batchWaits.distribution(),
            share(tally, Sum.BATCH_QUEUED, Sum.BATCH),
            tally.work.batchJobsServed(unfinished),
            tally.work.batchWorkServed(unfinished)),
        tally.workflows.result(),
        new Result.Deadlines(
            (long) tally.sum(Sum.DEADLINES),
            (long) tally.sum(Sum.DEADLINES_MISSED),
            share(tally, Sum.DEADLINES_MISSED, Sum.DEADLINES)),
        federation.network().limited() ? tally.transfers.result() : null,
        offered.share(),
        Labels.of(offered.resource()),
        rated.carbonGrams,
        rated.electricityCost,
        rated.reasonsShown(),
        new Result.External(
            (long) tally.sum(Sum.EXTERNAL_JOBS),
            tally.sum(Sum.EXTERNAL_JOULES),
            rated.externalCarbonGrams,
            tally.sum(Sum.EXTERNAL_COST)),
        siteResults,
        origins,
        groups,
        new TreeMap<>(tally.rejections),
        total.counters());
  }

  /** Why each total that rests on stated rates is null, by its name. */
  public static Map<String, String> unknownTotals(Tally tally, List<Metered> sites) {
    return new CarbonAndCost(tally, sites, Consumption.NONE).unknown;
  }

  private static Result.SiteResult site(
      FederationHistory history, int index, long completed, Metered metered) {
    Consumption used = metered.usage().measured();
    Occupancy held = used.occupancy();
    List<Load.Supply> supply = history.supplyOf(index, metered.at());
    Load load = Load.used(supply, used.coreSeconds(), held);
    boolean hasGpus = supply.stream().anyMatch(part -> part.sites().get(0).gpus() > 0);
    double gpuSeconds = Load.capacity(Resource.GPUS, supply);
    return new Result.SiteResult(
        history.sites().get(index).name(),
        completed,
        load.share(),
        Labels.of(load.resource()),
        Tally.ratio(used.coreSeconds(), Load.capacity(Resource.CORES, supply)),
        !hasGpus || held == null ? null : Tally.ratio(held.gpus(), gpuSeconds),
        used.joules(),
        history.alwaysStated(index, Rate.CARBON) ? used.carbonGrams() : null,
        history.alwaysStated(index, Rate.ELECTRICITY_PRICE) ? used.electricityCost() : null);
  }

  private static Result.Jobs jobs(Tally tally, long unfinished) {
    return new Result.Jobs(
        Arrays.stream(JobState.values()).mapToLong(tally::ended).sum() + unfinished,
        tally.ended(JobState.COMPLETED),
        tally.ended(JobState.CANCELLED),
        tally.ended(JobState.REJECTED),
        tally.ended(JobState.BLOCKED),
        tally.ended(JobState.DROPPED),
        tally.ended(JobState.FAILED),
        unfinished);
  }

  private static Result.Calls calls(Tally tally) {
    double offered = tally.sum(Sum.CALLS);
    double blocked = offered - tally.sum(Sum.CALLS_STARTED);
    double cutOff = tally.sum(Sum.CALLS_CUT_OFF);
    return new Result.Calls(
        (long) offered,
        (long) tally.sum(Sum.CALLS_STARTED),
        (long) tally.sum(Sum.CALLS_EXPIRED),
        tally.setups.distribution(),
        share(tally, Sum.CALLS_QUEUED, Sum.CALLS),
        Tally.ratio(blocked, offered),
        Double.isNaN(cutOff) ? null : Tally.ratio(blocked + cutOff, offered),
        tally.blocking().worstHour(),
        tally.blocking().worstOriginHour(),
        meanOfRatedCalls(tally, Sum.RATING),
        meanOfRatedCalls(tally, Sum.MOS));
  }

  private static @Nullable Double meanOfRatedCalls(Tally tally, Sum total) {
    double unrated = tally.sum(Sum.CALLS_UNRATED);
    double rated = tally.sum(Sum.CALLS_STARTED) - unrated;
    return rated == 0 && unrated > 0 ? null : Tally.ratio(tally.sum(total), rated);
  }

  /** Over the time in which jobs arrived; if all came at once, over the time that they took. */
  private static Load offeredLoad(Tally tally) {
    long from = tally.federation.rules().measure().from();
    long until = tally.lastArrival > from ? tally.lastArrival : Math.max(from, tally.lastEnd);
    return Load.offered(tally.history().supply(until), tally.work.offered());
  }

  private static double share(Tally tally, Sum part, Sum whole) {
    return Tally.ratio(tally.sum(part), tally.sum(whole));
  }
}
