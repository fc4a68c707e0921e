package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.Stride;

/**
 * Estimates how much of the federation's load cannot be put off, and how much of the rest is this
 * balancer's. Other balancers are taken to have the same mix of batch jobs.
 */
final class LoadShares {
  /** The fixed load is in cores of speed 1. */
  record Share(double fixedLoad, BusyHours busy, double ofFlexible) {}

  private final PolicyContext context;
  private final DailyMean allCalls;
  private final DailyMean allBatch;
  private final DailyMean ownFixed;
  private final DailyMean ownPlaced;
  private final BusyHours allBusy = new BusyHours();
  private final BusyHours ownBusy = new BusyHours();

  private final UrgentLoad urgent;
  private final RunningCores flexible = new RunningCores();
  private DemandSample sample = DemandSample.EMPTY;

  LoadShares(PolicyContext context, UrgentLoad urgent) {
    this.context = context;
    this.urgent = urgent;
    this.allCalls = new DailyMean(context);
    this.allBatch = new DailyMean(context);
    this.ownFixed = new DailyMean(context);
    this.ownPlaced = new DailyMean(context);
  }

  void sampled(DemandSample next) {
    allCalls.addSteadily(sample.calls());
    allBatch.addSteadily(sample.batch());
    sample = next;
    recordLoad();
  }

  private void recordLoad() {
    long now = context.now();
    double cores = 0;
    double taken = 0;
    double calls = 0;
    Stride among = Stride.over(context, context.sites());
    for (int site = among.first(); site < context.sites(); site += among.step()) {
      if (context.inService(site)) {
        cores += (double) among.step() * context.federation().site(site).cores();
        taken += among.step() * takenCores(site);
        calls += among.step() * Cores.toCores(context.report(site).callDemand());
      }
    }
    double share = ofFederation().ofFlexible();
    urgent.sampled(calls, Math.max(0, taken - calls), share);
    double allFlexible = flexible.at(now - Tuning.SLOW_PERIOD) / share;
    allBusy.record(now, (taken - allFlexible) / Math.max(1, cores));
    ownBusy.record(now, (takenCores(context.self()) - allFlexible) / context.site().cores());
  }

  private double takenCores(int site) {
    boolean full = Resources.exhausted(context.report(site));
    return context.federation().site(site).cores() * (full ? 1 : Math.min(1, context.load(site)));
  }

  /** A job that was held now takes this many millionths of a core for so long. */
  void released(long cores, long run, boolean couldWait) {
    if (couldWait) {
      flexible.add(Cores.toCores(cores), context.now() + run);
    } else {
      urgent.started(cores, run);
    }
  }

  UrgentLoad urgent() {
    return urgent;
  }

  void notPutOff(JobView job) {
    urgent.started(job.cores(), (long) (job.estimate() / context.site().effectiveSpeed()));
    ownFixed.add(job.work() * Resources.stretch(job, context.site()));
  }

  void placed(JobView job) {
    ownPlaced.add(job.work());
  }

  /** For jobs that can run anywhere. */
  Share ofFederation() {
    // While next to nothing has run, every balancer has an equal share.
    double prior = context.site().coresPerServer();
    double share =
        Math.min(
            1, (ownPlaced.perSecond() + prior) / (allBatch.perSecond() + prior * context.sites()));
    return new Share(allCalls.perSecond() + ownFixed.perSecond() / share, allBusy, share);
  }

  /** For jobs that are planned for one site. Only this balancer has those pinned to its own. */
  Share ofSite(int site, boolean pinned) {
    Share all = ofFederation();
    Site there = context.federation().site(site);
    return new Share(
        Math.min(all.fixedLoad(), there.cores() * there.effectiveSpeed()),
        site == context.self() ? ownBusy : allBusy,
        pinned ? 1 : all.ofFlexible());
  }
}
