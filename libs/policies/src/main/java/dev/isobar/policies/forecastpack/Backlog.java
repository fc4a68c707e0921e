package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.migration.SurplusJobs;
import dev.isobar.policies.selection.FreeCapacity;
import dev.isobar.policies.selection.Stride;
import java.util.HashSet;
import java.util.Set;

/**
 * Moves queued jobs from sites that are full to sites that are not, whenever a site fills up or
 * gains room.
 */
final class Backlog {

  private final PolicyContext context;
  private final MeritOrder order;
  private final SurplusJobs surplus;
  private long lastBatchDemand;

  Backlog(PolicyContext context, MeritOrder order) {
    this.context = context;
    this.order = order;
    this.surplus =
        new SurplusJobs(
            context,
            own -> !own.running() && !own.job().call(),
            (job, site) -> !missesDeadlineOnlyAt(site, job) && !betterWaitsHere(site, job));
  }

  void reported(LoadReport report) {
    surplus.reported();
    long batch = report.demand() - report.callDemand();
    long room = FreeCapacity.onceAwake(context, context.self());
    if (room < 0 && batch > lastBatchDemand) {
      spill();
    } else if (room >= Cores.ONE && batch < lastBatchDemand && report.queuedJobs() == 0) {
      invite(room);
    }
    lastBatchDemand = batch;
  }

  void give(int site, long room) {
    long backlog = surplus.demand() - context.site().capacity();
    if (backlog > 0) {
      surplus.give(site, 0, backlog, room, "this site is full, and that one has room");
    }
  }

  /** A job that is late even if it starts here at once may as well go. */
  private boolean missesDeadlineOnlyAt(int site, JobView job) {
    if (!Deadlines.stated(job)) {
      return false;
    }
    double speedHere = context.site().effectiveSpeed();
    return context.federation().site(site).effectiveSpeed() < speedHere
        && !Deadlines.met(job, Deadlines.end(context, job, site))
        && context.now() + job.estimate() / speedHere
            <= (double) (Deadlines.aim(job) + Tuning.SLOT);
  }

  /** Balancers that put jobs off take a cheap site's last room together, and overfill it. */
  private boolean betterWaitsHere(int site, JobView job) {
    return Deadlines.stated(job)
        && order.nextChange() != Time.NEVER
        && order.costWhenFull(site, context.now())
            > order.costWhenFull(context.self(), context.now())
        && Deadlines.met(
            job, Deadlines.end(context, job, context.self()) + job.estimate() + Time.HOUR);
  }

  private void spill() {
    Set<Integer> tried = new HashSet<>();
    while (tried.size() < Tuning.BALANCERS_PER_SITE
        && surplus.demand() > context.site().capacity()) {
      int site = order.oneOfTheFirst(index -> hasFreeCore(index) && !tried.contains(index));
      if (site < 0) {
        return;
      }
      tried.add(site);
      give(site, FreeCapacity.onceAwake(context, site));
    }
  }

  private boolean hasFreeCore(int site) {
    return FreeCapacity.onceAwake(context, site) >= Cores.ONE && context.inService(site);
  }

  /** Draws a site in proportion to its backlog, so that sites with room do not all ask one. */
  private void invite(long room) {
    int chosen = -1;
    double total = 0;
    Stride among = Stride.over(context, context.sites());
    for (int site = among.first(); site < context.sites(); site += among.step()) {
      long backlog = context.report(site).demand() - context.federation().site(site).capacity();
      if (backlog > 0 && context.inService(site)) {
        total += backlog;
        if (context.random().nextDouble() * total <= backlog) {
          chosen = site;
        }
      }
    }
    if (chosen >= 0 && context.inService(context.self())) {
      context.send(chosen, new Hint.HasRoom(room));
    }
  }
}
