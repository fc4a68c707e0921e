package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.provisioning.ServerDemand;
import dev.isobar.policies.timing.CoalescingTimer;

/**
 * Decides how many servers each site should have awake. Every balancer plans for the sites that its
 * calls can reach, from nearly the same reports, and so comes to nearly the same plan.
 */
final class Planner {
  static final long PERIOD = 5 * Time.SECOND;

  /** With no event of its own, a balancer that has callers or spare servers plans this often. */
  private static final long IDLE_PERIOD = 30 * Time.SECOND;

  /**
   * With nothing left to wake, announcing held jobs is not urgent, and an overload may last hours.
   */
  private static final long OVERLOAD_ANNOUNCEMENT_PERIOD = Time.MINUTE;

  /** A balancer plans for its callers until it has had none for this long. */
  private static final long CALLER_MEMORY = Time.HOUR;

  /** The share of the margin that new batch jobs must leave to calls. */
  private static final double RESERVED_SHARE = 0.75;

  private final PolicyContext context;
  private final MeritOrder order;
  private final WakeRequests awake;
  private final BatchAdmission admission;
  private final double margin;
  private final Forecast forecast;
  private final CoalescingTimer nextPlan;
  private final CallArrivals arrivals = new CallArrivals();
  private long idlePeriod = IDLE_PERIOD;
  private long plannedAt = -PERIOD;

  Planner(
      PolicyContext context,
      MeritOrder order,
      WakeRequests awake,
      BatchAdmission admission,
      double margin) {
    this.context = context;
    this.order = order;
    this.awake = awake;
    this.admission = admission;
    this.margin = margin;
    this.forecast = new Forecast(margin, context.now());
    this.nextPlan = new CoalescingTimer(context, this::plan);
  }

  /** Plans now, or a period after the last plan. */
  void planSoon() {
    nextPlan.runWithin(Math.max(0, plannedAt + PERIOD - context.now()));
  }

  /** Learns from a call. One that few sites can take needs a margin at the site that gets it. */
  void placed(JobView call, int index) {
    arrivals.add(call, context.now());
    if (call.options().pinned() || !call.options().requires().isEmpty()) {
      Site site = context.federation().site(index);
      double oneCall =
          1 / Math.max(1, SiteCapacity.callsPerServer(site, Cores.toCores(call.cores())));
      double filled = ServerDemand.of(site, context.report(index)) + oneCall;
      awake.ask(index, ServerDemand.roundUp(site, filled + margin * Math.sqrt(filled * oneCall)));
    }
  }

  private void plan() {
    plannedAt = context.now();
    int[] sites = order.inReach();
    DemandSample before = forecast.sample();
    forecast.add(context.now(), before.next(context, sites));
    boolean hasCallers = arrivals.seenSince(context.now() - CALLER_MEMORY);
    allocate(sites, hasCallers || admission.holdsJobs());
    // While nothing changes the pauses double, so that a quiet year takes some twenty plans.
    idlePeriod =
        forecast.sample().equals(before) ? Math.min(2 * idlePeriod, Time.LIMIT) : IDLE_PERIOD;
    if (admission.holdsJobs()) {
      planSoon();
    } else if (hasCallers || awake.keepsSpare()) {
      nextPlan.runWithin(idlePeriod);
    }
  }

  /**
   * Each site keeps servers for its own batch jobs, which stay where they are, and for the calls
   * that better sites cannot carry by the time that it could wake.
   */
  private void allocate(int[] sites, boolean asking) {
    DemandSample sample = forecast.sample();
    double surge = arrivals.surge(context.now()) * sample.callSize();
    double waiting = admission.waitingCores();
    double room = 0;
    double awakeRoom = 0;
    double longestLead = 0;
    int own = context.report(context.self()).busyServers();
    for (int index : sites) {
      if (!context.inService(index)) {
        continue;
      }
      Site site = context.federation().site(index);
      LoadReport report = context.report(index);
      SiteCapacity capacity = SiteCapacity.of(site, sample, arrivals);
      double batch = DemandSample.batch(site, report);
      double lead = Time.toSeconds(site.power().wakeTime() + PERIOD);
      double wanted = forecast.forCalls(lead) + surge * lead + waiting;
      double unmet = wanted - room;
      int servers = capacity.serversFor(site, batch + Math.max(0, unmet));
      if (index == context.self()) {
        // Servers that are awake stay so until those that replace them are.
        int unreplaced = capacity.serversFor(site, batch + wanted - awakeRoom);
        own = Math.max(servers, Math.min(report.awakeServers(), unreplaced));
      } else if (asking
          && unmet > 0
          && mustAsk(report, servers, batch + unmet <= capacity.most())) {
        awake.ask(index, servers);
      }
      longestLead = unmet > 0 ? Math.max(longestLead, lead) : longestLead;
      room += Math.max(0, capacity.most() - batch);
      awakeRoom += Math.max(0, capacity.on(report.awakeServers()) - batch);
      // With no calls all batch jobs are admitted, and the remaining sites need only their own
      // batch jobs.
      if (sample.calls() == 0 && wanted <= awakeRoom) {
        break;
      }
    }
    awake.plan(own);
    double reserve = RESERVED_SHARE * margin * forecast.deviation() + surge * longestLead / 2;
    boolean worthWaiting = sample.calls() > 0 && awakeRoom < room;
    admission.open(
        worthWaiting ? awakeRoom - sample.calls() - reserve : Double.POSITIVE_INFINITY,
        Time.ofSeconds(longestLead) + 2 * PERIOD,
        sample.calls() > 0 ? reserve : 0);
    admission.announce(
        sites, forecast.deviation() / 2, worthWaiting ? PERIOD : OVERLOAD_ANNOUNCEMENT_PERIOD);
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
