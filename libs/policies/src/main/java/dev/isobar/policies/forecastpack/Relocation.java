package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.SiteJob;
import dev.isobar.policies.provisioning.ServerDemand;
import dev.isobar.policies.selection.FreeCapacity;
import dev.isobar.policies.timing.CoalescingTimer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Moves this site's running batch jobs off servers that should sleep: to a better site that has
 * room, if the saving exceeds the cost, and otherwise onto fewer servers here.
 */
final class Relocation {
  private final PolicyContext context;
  private final MeritOrder order;
  private final WakeRequests awake;
  private final SiteReserves reserves;
  private final CoalescingTimer nextConsolidation;
  private long consolidatedAt;
  private long nextMoveAt;

  Relocation(PolicyContext context, MeritOrder order, WakeRequests awake, SiteReserves reserves) {
    this.context = context;
    this.order = order;
    this.awake = awake;
    this.reserves = reserves;
    this.nextConsolidation = new CoalescingTimer(context, this::consolidate);
  }

  /** To be called when this site's load, or the number of servers that it keeps, has changed. */
  void consolidateSoon() {
    if (fragmented()) {
      nextConsolidation.runWithin(Math.max(0, consolidatedAt + Tuning.SLOW_PERIOD - context.now()));
    }
  }

  private boolean fragmented() {
    LoadReport own = context.report(context.self());
    return own.demand() > own.callDemand()
        && own.busyServers() > awake.kept()
        && own.demand() <= (own.busyServers() - 1) * context.site().serverCapacity();
  }

  private void consolidate() {
    if (fragmented()) {
      consolidatedAt = context.now();
      context.consolidate();
    }
  }

  /** Whether batch jobs run here, though another site is better. */
  boolean couldSave() {
    return batch(context.self()) > 0 && !order.isBest(context.self());
  }

  /** Moves jobs into the room that better sites have once calls have taken this much. */
  void moveToBetterSite(double forCalls) {
    if (context.now() < nextMoveAt || !couldSave()) {
      return;
    }
    nextMoveAt = context.now() + order.spread() * Tuning.SLOW_PERIOD;
    double room = -forCalls;
    double rivals = 0;
    boolean better = true;
    for (int site : order.sites()) {
      better &= site != context.self();
      if (better && context.inService(site)) {
        room += Math.max(0, work(site, context.federation().site(site).capacity()) - batch(site));
      } else if (context.inService(site)) {
        rivals += batch(site);
      }
    }
    // Worse sites want the same room, so each takes it only at times.
    if (room < 1
        || context.random().nextDouble() * rivals > Math.max(room, batch(context.self()))) {
      return;
    }
    int to =
        order.oneOfTheFirst(
            site ->
                context.inService(site)
                    && !Resources.exhausted(context.report(site))
                    && FreeCapacity.onceAwake(context, site)
                        >= Cores.ONE + reserves.keptFree(site, 0),
            context.self());
    if (to >= 0) {
      long cores = (long) (room / work(to, 1));
      move(to, Math.min(cores, FreeCapacity.onceAwake(context, to)));
    }
  }

  private void move(int to, long room) {
    Site target = context.federation().site(to);
    long pause =
        context.federation().rules().migrationTime()
            + context.federation().network().delay(context.self(), to);
    long payback = order.paybackTime(context.self(), to, pause);
    if (payback == Time.NEVER) {
      return;
    }
    long delay = pause + target.power().wakeTime();
    List<SiteJob> worthMoving = new ArrayList<>();
    context.visitMovableJobs(
        own -> {
          boolean possible =
              own.running() && own.job().cores() <= room && context.eligible(own.job(), to);
          long transfer = context.moveTime(own, to);
          if (possible && pays(own, target, payback + transfer, delay + transfer)) {
            worthMoving.add(own);
          }
          return possible;
        });
    worthMoving.sort(
        Comparator.comparingDouble((SiteJob own) -> workLeft(context, own)).reversed());
    long moved = 0;
    for (SiteJob own : worthMoving) {
      long kept = reserves.keptFree(to, (long) workLeft(context, own));
      if (moved + own.job().cores() <= room
          && Resources.roomFor(context, own.job(), to, moved + kept)) {
        moved += own.job().cores();
        context.note("the rest of its run saves more there than the move costs");
        context.move(own.job().serial(), context.self(), to);
        context.count("jobsMovedToSave", 1);
      }
    }
    if (moved > 0) {
      awake.ask(
          to,
          ServerDemand.roundUp(
              target, (double) (context.demand(to) + moved) / target.serverCapacity()));
      // No report shows a job while it pauses.
      nextMoveAt += pause;
    }
  }

  /** Other jobs may take the room first, so its deadline must let it wait for one like it. */
  private boolean pays(SiteJob own, Site target, long payback, long delay) {
    double rest = workLeft(context, own) / target.effectiveSpeed();
    double wait = own.job().estimate() / target.effectiveSpeed();
    return rest > payback && Deadlines.met(own.job(), context.now() + delay + wait + rest);
  }

  /** A job that has overrun its estimate is expected to do so by as much again. */
  static double workLeft(PolicyContext context, SiteJob own) {
    return Math.abs(
        own.job().estimate() - (context.now() - own.since()) * context.site().effectiveSpeed());
  }

  private double batch(int site) {
    return DemandSample.batch(context.federation().site(site), context.report(site));
  }

  /** Millionths of a site's cores, in cores of speed 1. */
  private double work(int site, long cores) {
    return Cores.toCores(cores) * context.federation().site(site).effectiveSpeed();
  }
}
