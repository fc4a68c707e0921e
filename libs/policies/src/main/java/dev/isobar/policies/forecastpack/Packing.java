package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import java.util.List;

/** {@code forecast-pack} at one site: hands each event to the part that deals with it. */
final class Packing implements Policy {
  private final PolicyContext context;
  private final WakeRequests awake;
  private final Placer placer;
  private final BatchAdmission admission;
  private final Deferral deferral;
  private final Relocation relocation;
  private final Planner planner;
  private final Backlog backlog;
  private final Eviction eviction;
  private final Standby standby;
  private final SiteReserves reserves;

  Packing(PolicyContext context, ForecastPack.Settings settings) {
    MeritOrder order = new MeritOrder(context, settings.objective());
    this.context = context;
    this.awake = new WakeRequests(context, this::consolidateSoon);
    this.reserves = new SiteReserves(context, order);
    this.relocation = new Relocation(context, order, awake, reserves);
    PreferredSites preferred = new PreferredSites(context, order, reserves);
    LoadShares shares = new LoadShares(context, new UrgentLoad(context, this::waitingCores));
    this.placer = new Placer(context, order, preferred);
    this.admission =
        new BatchAdmission(
            context,
            job -> {
              shares.placed(job);
              placer.place(job);
            });
    this.deferral = new Deferral(context, order, shares, preferred, this::admit, this::planSoon);
    this.standby = new Standby(context, order);
    this.planner =
        new Planner(
            context, order, awake, admission, relocation, shares, standby, settings.margin());
    this.backlog = new Backlog(context, order);
    this.eviction = new Eviction(context, order);
  }

  @Override
  public void start() {
    context.subscribe(Peers.ALL);
    context.watchOwnLoad();
    context.watchOwnJobs();
    // Nothing sleeps until there has been time to see the demand.
    awake.atLeast(context.site().servers());
    planner.planSoon();
  }

  @Override
  public void arrived(List<JobView> jobs) {
    for (JobView job : jobs) {
      standby.arrived(job);
      reserves.arrived(job);
      if (job.call()) {
        planner.placed(job, placer.place(job));
      } else {
        deferral.enter(job);
      }
    }
    planner.planSoon();
  }

  @Override
  public void refused(JobView job, int site) {
    placer.refused(job);
    planner.placedAgain(job, placer.place(job));
  }

  @Override
  public void withdrawn(JobView job) {
    deferral.leave(job);
    admission.leave(job);
    placer.withdrawn(job);
  }

  @Override
  public void ownLoadReported(LoadReport report) {
    awake.reported(report);
    reserves.reported(report);
    backlog.reported(report);
    eviction.reported(report);
    relocation.consolidateSoon();
    planner.planSoon();
  }

  @Override
  public void received(int from, PolicyMessage message) {
    if (message instanceof Hint.KeepAwake request) {
      if (request.servers() > awake.kept()) {
        planner.outOfDate();
      }
      awake.atLeast(request.servers());
    } else if (message instanceof Hint.Holding holding) {
      admission.heard(from, holding);
    } else if (message instanceof Hint.HasRoom offer) {
      backlog.give(from, offer.room());
    } else if (message instanceof Hint.Reserved reserved) {
      reserves.heard(from, reserved);
    } else if (message instanceof Hint.TurnedAway) {
      planner.turnedAwayElsewhere();
    } else if (message instanceof Hint.StandBy) {
      standby.renew();
      planner.planSoon();
    }
  }

  @Override
  public void sitesChanged() {
    deferral.sitesChanged();
    planner.planSoon();
  }

  private void admit(JobView job) {
    admission.enter(job);
    planner.planSoon();
  }

  private double waitingCores() {
    return admission.waitingCores();
  }

  private void planSoon() {
    planner.planSoon();
  }

  private void consolidateSoon() {
    relocation.consolidateSoon();
  }
}
