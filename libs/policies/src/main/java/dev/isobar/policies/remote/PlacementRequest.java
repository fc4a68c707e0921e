package dev.isobar.policies.remote;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Labels;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The body of a request: a copy of what the balancer knows, in seconds and cores.
 *
 * @param seed from the run's own stream, so that an endpoint's random choices can repeat
 */
record PlacementRequest(String site, double now, int seed, List<Arrival> jobs, List<Peer> sites) {
  record Arrival(
      String id,
      String kind,
      double cores,
      double estimate,
      String home,
      @Nullable String group,
      List<String> eligible) {}

  record Peer(
      String name,
      int cores,
      double speed,
      double delay,
      double demand,
      double work,
      int queuedJobs,
      int awakeServers,
      double reportAge) {}

  static PlacementRequest of(PolicyContext context, List<JobView> jobs) {
    return new PlacementRequest(
        context.site().name(),
        Time.toSeconds(context.now()),
        context.random().nextInt(Integer.MAX_VALUE),
        jobs.stream().map(job -> arrival(context, job)).toList(),
        IntStream.range(0, context.sites()).mapToObj(site -> peer(context, site)).toList());
  }

  private static Arrival arrival(PolicyContext context, JobView job) {
    return new Arrival(
        job.id(),
        Labels.of(job.kind()),
        Cores.toCores(job.cores()),
        Time.toSeconds(job.estimate()),
        context.federation().site(job.home()).name(),
        job.group(),
        IntStream.range(0, context.sites())
            .filter(site -> context.eligible(job, site))
            .mapToObj(site -> context.federation().site(site).name())
            .toList());
  }

  private static Peer peer(PolicyContext context, int index) {
    Site site = context.federation().site(index);
    LoadReport report = context.report(index);
    return new Peer(
        site.name(),
        site.cores(),
        site.effectiveSpeed(),
        Time.toSeconds(context.federation().network().delay(context.self(), index)),
        Cores.toCores(context.demand(index)),
        context.work(index),
        report.queuedJobs(),
        report.awakeServers(),
        Time.toSeconds(context.now() - report.at()));
  }
}
