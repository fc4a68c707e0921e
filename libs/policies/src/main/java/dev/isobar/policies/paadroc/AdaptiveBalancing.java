package dev.isobar.policies.paadroc;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.policies.migration.SurplusJobs;
import dev.isobar.policies.provisioning.RecentPeak;
import dev.isobar.policies.provisioning.ServerDemand;
import dev.isobar.policies.roclb.Bounds;
import dev.isobar.policies.roclb.Contact;
import dev.isobar.policies.roclb.Exchange;
import dev.isobar.policies.roclb.Sampler;
import dev.isobar.policies.roclb.Talk;
import dev.isobar.policies.roclb.Trend;
import dev.isobar.policies.selection.DataCost;
import dev.isobar.policies.selection.EligibleSites;
import dev.isobar.policies.selection.FreeCapacity;
import java.util.List;
import java.util.function.IntPredicate;

/** PA-AdRoC at one site. */
final class AdaptiveBalancing implements Policy {
  private final PolicyContext context;
  private final PaAdroc.Settings settings;
  private final ServerTargets targets;
  private final PeerScore score;
  private final AdaptiveTiming timing;
  private final SurplusJobs surplus;
  private final Exchange exchange;
  private final Sampler sampler;
  private final RecentPeak awake;
  private long adaptedAt;
  private long nextTargetsAt;

  AdaptiveBalancing(PolicyContext context, PaAdroc.Settings settings) {
    this.context = context;
    this.settings = settings;
    this.targets = new ServerTargets(context, settings.upperBound());
    this.score = new PeerScore(context, targets, settings.efficiencyWeight());
    this.timing =
        new AdaptiveTiming(
            settings.sampleInterval(), Exchange.longestResponse(context.federation()));
    this.surplus = new SurplusJobs(context, job -> true);
    this.exchange = new Exchange(context, surplus, source -> -score.of(source), timing::responded);
    this.sampler = new Sampler(context, surplus, settings.sampleInterval(), this::sampled);
    this.awake = new RecentPeak(context, settings.history(), context::keepAwake);
  }

  @Override
  public void start() {
    context.subscribe(Peers.ALL);
    context.watchOwnLoad();
    context.watchOwnJobs();
    awake.need(context.site().servers());
    sampler.loadMayChange();
  }

  @Override
  public void arrived(List<JobView> jobs) {
    sampler.loadMayChange();
    jobs.forEach(this::place);
  }

  @Override
  public void ownLoadReported(LoadReport report) {
    surplus.reported();
    sampler.loadMayChange();
  }

  @Override
  public void sitesChanged() {
    nextTargetsAt = 0;
    adapt();
    sampler.loadMayChange();
  }

  @Override
  public void received(int from, PolicyMessage message) {
    exchange.received((Talk) message, bounds().upper());
    if (message instanceof Talk.Notice) {
      sampler.loadMayChange();
    }
  }

  /** A running call cannot move, so a source pushes jobs as they arrive. */
  private void place(JobView job) {
    int self = context.self();
    if (context.now() - adaptedAt > sampler.interval()) {
      adapt();
    }
    if (EligibleSites.mayOffer(job)) {
      if (canStart(job, self) && context.demand(self) < targets.upperBound(self)) {
        context.note("this site is below its upper bound");
        DataCost.offerOrPlace(context, job, self);
        return;
      }
      int sink = bestSink(site -> canStart(job, site));
      if (sink >= 0) {
        context.note("pushed to the sink with the best mix of load and efficiency");
        int site = DataCost.orNearInputs(context, job, sink);
        if (site == sink) {
          DataCost.offerOrPlace(context, job, sink);
        } else {
          context.place(job, site);
        }
        return;
      }
    }
    context.note("no listed sink can start it, so it goes where it should wait least");
    int chosen =
        EligibleSites.lowestOfSample(
            context, job, site -> pressure(job, site), site -> canStart(job, site));
    context.place(job, DataCost.orNearInputs(context, job, chosen));
  }

  private boolean canStart(JobView job, int site) {
    return context.eligible(job, site) && FreeCapacity.now(context, job, site) > 0;
  }

  /** Room now is best. After that a call prefers awake servers, and a batch job any free ones. */
  private double pressure(JobView job, int site) {
    double awakeLoad = FreeCapacity.awakeLoad(context, job, site);
    if (FreeCapacity.now(context, job, site) > 0) {
      return awakeLoad - 1;
    }
    return job.call() ? Math.min(awakeLoad, 1e9) : context.load(site);
  }

  private void sampled(Trend trend) {
    long interval = sampler.interval();
    double missed = Math.abs(trend.load() - sampler.trend().after(interval));
    sampler.setInterval(timing.nextInterval(interval, missed / context.site().capacity()));
    adapt();
    Bounds bounds = bounds();
    if (trend.load() > bounds.upper()) {
      push(bounds.upper());
    } else if (bounds.upper() > 0) {
      long responseDelay = timing.responseDelay();
      exchange.request(trend.shortfall(bounds, interval, responseDelay), responseDelay);
    }
    // Spare servers must go when load falls elsewhere, of which this site gets no event.
    if (targets.servers(context.self()) > context.report(context.self()).busyServers()) {
      sampler.lookAgain();
    }
  }

  private void adapt() {
    adaptedAt = context.now();
    int underpowered = -1;
    if (adaptedAt >= nextTargetsAt) {
      nextTargetsAt = adaptedAt + timing.targetsInterval(context.sites());
      underpowered = targets.adapt();
    }
    Site site = context.site();
    double own = ServerDemand.of(site, context.report(context.self())) / settings.upperBound();
    awake.need(Math.max(targets.servers(context.self()), ServerDemand.roundUp(site, own)));
    if (underpowered >= 0) {
      // A site with no jobs takes no samples, and so does not know that it is needed.
      exchange.advertiseTo(underpowered);
    }
    score.listBest(exchange.sinks());
  }

  private void push(long upperBound) {
    int sink = bestSink(site -> context.inService(site) && pushRoom(site) > 0);
    if (sink >= 0) {
      long room = pushRoom(sink);
      surplus.give(sink, upperBound, room, room, "pushed from a site above its upper bound");
    }
  }

  /** A push stops at the sink's lower bound, so that it does not make a new source. */
  private long pushRoom(int site) {
    long awakeCapacity =
        context.report(site).awakeServers() * context.federation().site(site).serverCapacity();
    long lowerBound = Math.round(settings.lowerBound() * targets.upperBound(site));
    return Math.min(lowerBound, awakeCapacity) - context.demand(site);
  }

  private int bestSink(IntPredicate accepted) {
    return exchange
        .sinks()
        .best(
            site -> targets.servers(site) > 0 && accepted.test(site),
            sink -> score.of(Contact.of(context, sink.site())));
  }

  private Bounds bounds() {
    return Bounds.of(
        (double) targets.upperBound(context.self()),
        settings.criticalBound(),
        settings.lowerBound(),
        1);
  }
}
