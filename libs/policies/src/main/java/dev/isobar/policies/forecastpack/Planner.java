package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.provisioning.ServerDemand;

/**
 * Decides how many servers each site should have awake. Every balancer plans for the sites that its
 * calls can reach, from nearly the same reports, and so comes to nearly the same plan.
 */
final class Planner {
  private final PolicyContext context;
  private final MeritOrder order;
  private final WakeRequests awake;
  private final BatchAdmission admission;
  private final Relocation relocation;
  private final LoadShares shares;
  private final double margin;
  private final CallForecast forecast;
  private final Surges surges;
  private final PlanTimer timer;
  private final Standby standby;
  private final CallArrivals arrivals = new CallArrivals();

  private long longestLead;
  private long nextSurveyAt;

  /** Whether calls are under way, or an opening time is near. */
  private boolean callsCome;

  /** What the last plan of all sites gave this one, if that was more than its jobs needed. */
  private int serversForCalls;

  Planner(
      PolicyContext context,
      MeritOrder order,
      WakeRequests awake,
      BatchAdmission admission,
      Relocation relocation,
      LoadShares shares,
      Standby standby,
      double margin) {
    this.context = context;
    this.order = order;
    this.awake = awake;
    this.admission = admission;
    this.relocation = relocation;
    this.shares = shares;
    this.margin = margin;
    this.forecast = new CallForecast(margin, context.now());
    this.surges = new Surges(context, order, arrivals, forecast);
    this.timer = new PlanTimer(context, order, arrivals, forecast, this::plan);
    this.standby = standby;
  }

  void planSoon() {
    timer.soon(admission.holdsJobs());
  }

  /** Learns from a call. One that few sites can take needs a margin at the site that gets it. */
  void placed(JobView call, Placer.Placement placement) {
    int index = placement.site();
    boolean restricted = Eviction.confined(call);
    boolean turnedAway = !placement.startsNow() && cannotWait(call);
    arrivals.add(call.options(), turnedAway, context.now());
    if (turnedAway) {
      surges.turnedAwayHere();
    }
    if (restricted) {
      Site site = context.federation().site(index);
      double oneCall =
          1 / Math.max(1, SiteCapacity.callsPerServer(site, Cores.toCores(call.cores())));
      double filled = ServerDemand.of(site, context.report(index)) + oneCall;
      awake.ask(index, ServerDemand.roundUp(site, filled + margin * Math.sqrt(filled * oneCall)));
    }
  }

  /** Late reports show a full federation's last free places, so many calls are refused first. */
  void placedAgain(JobView job, Placer.Placement placement) {
    boolean lastTry = job.refusedBy().size() == JobView.MAX_REFUSALS;
    if (job.call() && cannotWait(job) && (lastTry || !placement.startsNow())) {
      surges.turnedAwayHere();
    }
  }

  /** Whether it is lost if no server in reach has room, so that waking any would have helped. */
  private static boolean cannotWait(JobView call) {
    return !Eviction.confined(call) && call.patience() < Tuning.SLOW_PERIOD;
  }

  void turnedAwayElsewhere() {
    surges.count();
    if (surges.within(longestLead) > 0) {
      timer.soon(true);
    }
  }

  /** Another balancer has woken servers here, so this site's last plan is out of date. */
  void outOfDate() {
    if (nextSurveyAt > context.now()) {
      nextSurveyAt = context.now();
      planSoon();
    }
  }

  private void plan() {
    if (context.now() >= nextSurveyAt || hurried()) {
      planAllSites();
    } else {
      awake.plan(Math.max(serversForCalls, serversForOwnJobs()));
    }
    if (admission.holdsJobs()) {
      planSoon();
    } else {
      timer.whenIdle(awake.keepsSpare(), relocation.couldSave(), longestLead);
    }
  }

  private boolean hurried() {
    return admission.holdsJobs() || surges.within(longestLead) > 0;
  }

  private void planAllSites() {
    long now = context.now();
    nextSurveyAt = timer.nextSurvey();
    serversForCalls = 0;
    DemandSample before = forecast.sample();
    // At time 0 no site has reported, and all balancers would read all sites to see that.
    DemandSample sample = now == 0 ? before : before.next(context, order.inReach());
    forecast.add(now, sample, arrivals.offeredOverCarried(now), longestLead);
    if (order.nextChange() != Time.NEVER) {
      shares.sampled(sample);
    }
    standby.sampled(sample);
    // Before an opening time too, or the servers that suit a light load would be woken for it.
    callsCome = sample.calls() > 0 || forecast.usualGrowth(longestLead) > 1;
    order.expect(callsCome ? Math.max(0, wanted(longestLead) - sample.calls()) : 0, 0);
    if (standby.needed()) {
      allocate(order.inReach());
    } else {
      awake.plan(serversForOwnJobs());
      admitBatchJobs(order.inReach(), 0, 0);
    }
    relocation.moveToBetterSite(callsCome ? wanted(longestLead) : 0);
    timer.demandChanged(!sample.equals(before));
  }

  /** The capacity to have ready after this time, besides what batch jobs hold now. */
  private double wanted(long lead) {
    return forecast.needed(lead, surges.within(lead)) + admission.waitingCores();
  }

  /**
   * Each site keeps servers for the batch jobs that it has, and for the calls that better sites
   * cannot carry by the time that it could wake.
   */
  private void allocate(int[] sites) {
    DemandSample sample = forecast.sample();
    boolean asking = arrivals.remembered(context.now()) || hurried();

    double room = 0;
    double awakeRoom = 0;
    double wanted = 0;
    long lead = -1;
    longestLead = 0;
    int own = serversForOwnJobs();
    for (int index : sites) {
      if (!context.inService(index)) {
        continue;
      }
      Site site = context.federation().site(index);
      LoadReport report = context.report(index);
      SiteCapacity capacity = SiteCapacity.of(site, sample, arrivals);
      double batch = DemandSample.batch(site, report);
      if (lead != site.power().wakeTime() + Tuning.PERIOD) {
        lead = site.power().wakeTime() + Tuning.PERIOD;
        wanted = wanted(lead);
      }
      double unmet = wanted - room;
      int servers = capacity.serversFor(site, batch + Math.max(0, unmet));
      if (index == context.self()) {
        // Servers that are awake stay so until those that replace them are.
        int unreplaced =
            capacity.serversFor(
                site, batch + Math.max(wanted, forecast.neededNow(lead)) - awakeRoom);
        own = Math.max(servers, Math.min(report.awakeServers(), unreplaced));
      } else if (asking
          && unmet > 0
          && mustAsk(report, servers, batch + unmet <= capacity.most())) {
        awake.ask(index, servers);
      }
      longestLead = unmet > 0 ? Math.max(longestLead, lead) : longestLead;
      room += Math.max(0, capacity.most() - batch);
      awakeRoom += Math.max(0, capacity.on(report.awakeServers()) - batch);
      // With no calls all batch jobs are admitted, and the remaining sites need only their own.
      if (!callsCome && wanted <= awakeRoom) {
        break;
      }
    }
    serversForCalls = own > serversForOwnJobs() ? own : 0;
    awake.plan(own);
    admitBatchJobs(sites, room, awakeRoom);
  }

  private int serversForOwnJobs() {
    return ServerDemand.roundUp(
        context.site(), ServerDemand.of(context.site(), context.report(context.self())));
  }

  private void admitBatchJobs(int[] sites, double room, double awakeRoom) {
    double calls = forecast.sample().calls();
    if (callsCome && calls == 0) {
      calls = forecast.needed(longestLead, 0);
    }
    double reserve =
        Tuning.RESERVED_SHARE * margin * forecast.deviation() + surges.within(longestLead) / 2;
    boolean worthWaiting = calls > 0 && awakeRoom < room;
    admission.open(
        worthWaiting ? awakeRoom - calls - reserve : Double.POSITIVE_INFINITY,
        longestLead + 2 * Tuning.PERIOD,
        calls > 0 ? reserve : 0);
    // With nothing left to wake, announcing is not urgent, and an overload may last hours.
    admission.announce(
        sites, forecast.deviation() / 2, worthWaiting ? Tuning.PERIOD : Tuning.MIN_HOLD / 2);
  }

  /**
   * A site with no jobs makes no plans, the last site in use does not see this balancer's surge,
   * and a site with other peers in its reach plans for other demand.
   */
  private boolean mustAsk(LoadReport report, int servers, boolean lastInUse) {
    return report.awakeServers() + report.wakingServers() < servers
        || lastInUse
        || !order.allInReach();
  }
}
