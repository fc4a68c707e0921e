package dev.isobar.core.result;

import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobState;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.core.result.Tally.Sum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** Computes a {@link Result} from totals and meters. */
public final class Results {
  /** What names a run. */
  public record Heading(String scenario, String policy, String powerPolicy, long seed) {}

  /** What a site's node and balancer have used together, up to the time {@code at}. */
  public record Metered(Usage usage, long at) {}

  private Results() {}

  /**
   * The result so far.
   *
   * @param unfinished measured jobs that have not ended
   * @param brokerMessages messages besides those of the sites
   */
  public static Result of(
      Heading heading, Tally tally, long unfinished, List<Metered> sites, long brokerMessages) {
    Federation federation = tally.federation;
    Span measure = federation.rules().measure();
    Usage total = Usage.NONE;
    List<Result.SiteResult> siteResults = new ArrayList<>();
    List<Result.Share> origins = new ArrayList<>();
    for (int index = 0; index < federation.size(); index++) {
      Site site = federation.site(index);
      Usage usage = sites.get(index).usage();
      double seconds = Time.toSeconds(measure.clamp(sites.get(index).at()) - measure.from());
      total = total.plus(usage);
      siteResults.add(
          new Result.SiteResult(
              site.name(),
              tally.completedBySite[index],
              Tally.ratio(usage.measured().coreSeconds(), seconds * site.cores()),
              usage.measured().joules(),
              usage.measured().carbonGrams(),
              usage.measured().electricityCost()));
      origins.add(tally.origins.get(index).share(site.name()));
    }
    List<Result.Share> groups = new ArrayList<>();
    tally.groups.forEach((name, group) -> groups.add(group.share(name)));
    return new Result(
        heading.scenario(),
        heading.policy(),
        heading.powerPolicy(),
        heading.seed(),
        jobs(tally, unfinished),
        Time.toSeconds(Math.max(0, tally.lastEnd - measure.from())),
        total.measured().joules(),
        tally.sum(Sum.COST) + total.measured().electricityCost(),
        (long) tally.sum(Sum.MIGRATIONS),
        total.messages() + brokerMessages,
        tally.waits().distribution(),
        tally.flows().distribution(),
        Tally.ratio(tally.sum(Sum.SLOWDOWN), tally.ended(JobState.COMPLETED)),
        calls(tally),
        new Result.Batch(
            (long) tally.sum(Sum.BATCH),
            (long) tally.sum(Sum.BATCH_COMPLETED),
            tally.batchWaits.distribution(),
            share(tally, Sum.BATCH_QUEUED, Sum.BATCH)),
        new Result.Deadlines(
            (long) tally.sum(Sum.DEADLINES),
            (long) tally.sum(Sum.DEADLINES_MISSED),
            share(tally, Sum.DEADLINES_MISSED, Sum.DEADLINES)),
        offeredLoad(tally),
        total.measured().carbonGrams(),
        total.measured().electricityCost(),
        new Result.External(
            (long) tally.sum(Sum.EXTERNAL_JOBS),
            tally.sum(Sum.EXTERNAL_JOULES),
            tally.sum(Sum.EXTERNAL_COST)),
        siteResults,
        origins,
        groups,
        new TreeMap<>(tally.rejections),
        total.counters());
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
    return new Result.Calls(
        (long) offered,
        tally.setups.distribution(),
        share(tally, Sum.CALLS_QUEUED, Sum.CALLS),
        Tally.ratio(offered - tally.sum(Sum.CALLS_STARTED), offered),
        tally.blocking().worstHour(),
        tally.blocking().worstOriginHour(),
        share(tally, Sum.RATING, Sum.CALLS_STARTED),
        share(tally, Sum.MOS, Sum.CALLS_STARTED));
  }

  /** Over the time in which jobs arrived; if all came at once, over the time that they took. */
  private static double offeredLoad(Tally tally) {
    long from = tally.federation.rules().measure().from();
    long until = tally.lastArrival > from ? tally.lastArrival : Math.max(from, tally.lastEnd);
    double workPerSecond = 0;
    for (Site site : tally.federation.sites()) {
      workPerSecond += site.cores() * site.effectiveSpeed();
    }
    return Tally.ratio(tally.sum(Sum.WORK), workPerSecond * Time.toSeconds(until - from));
  }

  private static double share(Tally tally, Sum part, Sum whole) {
    return Tally.ratio(tally.sum(part), tally.sum(whole));
  }
}
