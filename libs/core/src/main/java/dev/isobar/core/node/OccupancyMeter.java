package dev.isobar.core.node;

import dev.isobar.core.load.Occupancy;
import dev.isobar.core.message.Usage;
import dev.isobar.core.model.Cores;
import dev.isobar.core.model.SiteLimits;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;

/** Integrates what a site's running jobs hold of its limited resources other than cores. */
final class OccupancyMeter {
  private final Span measure;
  private final boolean limited;
  private Occupancy held = Occupancy.NONE;
  private Occupancy lifetime = Occupancy.NONE;
  private Occupancy measured = Occupancy.NONE;
  private int jobs;
  private long since;

  OccupancyMeter(SiteLimits limits, Span measure) {
    this.measure = measure;
    this.limited = !limits.equals(SiteLimits.NONE);
  }

  /** A job starts if {@code sign} is 1, and stops if it is -1. */
  void change(long now, NodeJob job, int sign) {
    if (!limited) {
      return;
    }
    advance(now);
    Occupancy ofJob =
        new Occupancy(
            job.call ? 1 : 0,
            job.call ? Cores.toCores(job.footprint) : 0,
            job.options.memory(),
            job.options.bandwidth(),
            job.gpus());
    jobs += sign;
    // Clears rounding errors whenever the true sums are known to be 0.
    held = jobs == 0 ? Occupancy.NONE : held.plus(ofJob.times(sign));
  }

  Occupancy held() {
    return held;
  }

  Usage addTo(Usage usage, long now) {
    return new Usage(
        usage.lifetime().with(lifetimeAt(now)),
        usage.measured().with(measuredAt(now)),
        usage.messages(),
        usage.counters());
  }

  private void advance(long now) {
    lifetime = lifetimeAt(now);
    measured = measuredAt(now);
    since = now;
  }

  private Occupancy lifetimeAt(long now) {
    return withHeld(lifetime, now - since);
  }

  private Occupancy measuredAt(long now) {
    return withHeld(measured, measure.clamp(now) - measure.clamp(since));
  }

  private Occupancy withHeld(Occupancy sum, long time) {
    return jobs == 0 ? sum : sum.plus(held.times(Time.toSeconds(time)));
  }
}
