package dev.isobar.simulator.floor;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;

/** Follows one site: what it draws whatever it does, and its work that cannot be put off. */
final class SiteAccount {
  private final Site site;
  private final Span measure;
  private final Demand demand;
  private long upSince;
  private double joules;
  private double carbonGrams;

  // What its running jobs ask for, in millionths of a core.
  private long calls;
  private long batch;
  private long deferrable;

  // What the demand holds of it now, in speed-1 cores.
  private double fixedRate;
  private double callRate;

  SiteAccount(Site site, Span measure, Demand demand) {
    this.site = site;
    this.measure = measure;
    this.demand = demand;
  }

  /** A job has started with this footprint, or has stopped if it is negative. */
  void hold(Timing timing, long footprint) {
    calls += timing == Timing.CALL ? footprint : 0;
    batch += timing == Timing.CALL ? 0 : footprint;
    deferrable += timing == Timing.DEFERRABLE ? footprint : 0;
  }

  void changed(long now, long used) {
    if (upSince == Time.NEVER) {
      upSince = now;
    }
    setRates(now, rate(used - putOff(used - calls)), rate((double) calls));
  }

  /** The part of the cores that batch jobs use which goes to those with a deadline. */
  private double putOff(long usedByBatch) {
    if (deferrable == 0) {
      return 0;
    }
    if (site.queue() != QueueDiscipline.TIME_SHARED) {
      // Which jobs are paused is not known. Taking them to have no deadline only lowers the floor.
      return (double) Math.min(deferrable, usedByBatch);
    }
    // Time-shared jobs all get the same share of what they ask for.
    return (double) usedByBatch * deferrable / batch;
  }

  /** Its node has crashed, or the run is over. */
  void stopped(long now) {
    if (upSince != Time.NEVER) {
      double watts = Supply.leastWatts(site);
      long from = measure.clamp(upSince);
      long to = measure.clamp(now);
      joules += watts * Time.toSeconds(to - from);
      carbonGrams += site.tariff().carbonGrams(watts, from, to);
    }
    upSince = Time.NEVER;
    setRates(now, 0, 0);
  }

  /** These millionths of its cores, in speed-1 cores. */
  double rate(double footprint) {
    return Cores.toCores(footprint) * site.effectiveSpeed();
  }

  double standingJoules() {
    return joules;
  }

  double standingCarbonGrams() {
    return carbonGrams;
  }

  private void setRates(long now, double ofAll, double ofCalls) {
    demand.change(now, ofAll - fixedRate, ofCalls - callRate);
    fixedRate = ofAll;
    callRate = ofCalls;
  }
}
