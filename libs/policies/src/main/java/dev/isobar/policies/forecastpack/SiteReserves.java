package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.Stride;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The cores that single sites need for urgent work which cannot run elsewhere: pinned calls, pinned
 * jobs that are soon due, and calls that are far from other sites. Each balancer learns those of
 * its own site and tells the others, since no report shows them.
 */
final class SiteReserves {
  private static final int HOURS_A_DAY = 24;

  private final PolicyContext context;
  private final MeritOrder order;
  private final HourlyPeaks ownPeaks;
  private final RunningCores ownPinned = new RunningCores();
  private final Map<Integer, List<Double>> byHourOfDay = new HashMap<>();
  private boolean callsConfined;
  private long announcedAt;

  SiteReserves(PolicyContext context, MeritOrder order) {
    this.context = context;
    this.order = order;
    this.ownPeaks = new HourlyPeaks(context.now());
    this.callsConfined = !order.allInReach();
  }

  void arrived(JobView job) {
    if (job.options().pinned() && wanted()) {
      callsConfined |= job.call();
      if (Deadlines.stated(job) && job.options().deadline() - job.estimate() < Time.HOUR) {
        ownPinned.add(Cores.toCores(job.cores()), context.now() + job.estimate());
      }
    }
  }

  void reported(LoadReport own) {
    if (!wanted()) {
      return;
    }
    long now = context.now();
    double calls = callsConfined ? Cores.toCores(own.callDemand()) : 0;
    double load = calls + ownPinned.at(now);
    ownPeaks.record(now, load, calls > 0 ? Tuning.BUSY * context.site().cores() : 0);
    boolean known = byHourOfDay.containsKey(context.self());
    // Once an hour in any case, for a balancer that has missed it or restarted.
    if (load > peak(context.self(), 0) / Tuning.BOOKABLE
        || (known && now - announcedAt >= Time.HOUR)) {
      announce();
    }
  }

  void heard(int site, Hint.Reserved reserved) {
    byHourOfDay.put(site, reserved.coresByHourOfDay());
  }

  boolean any() {
    return !byHourOfDay.isEmpty();
  }

  /**
   * The millionths of a core that a job must leave free there, if it starts now and runs so long.
   */
  long keptFree(int site, long run) {
    double peak = any() ? peak(site, run) : 0;
    return peak == 0
        ? 0
        : Math.max(
            0, Cores.toMillionths(peak / Tuning.BOOKABLE) - context.report(site).callDemand());
  }

  /** Only tariffs that vary make jobs start together. Many sites could not each know of all. */
  private boolean wanted() {
    return order.nextChange() != Time.NEVER && Stride.stepOver(context.sites()) == 1;
  }

  private double peak(int site, long run) {
    List<Double> peaks = byHourOfDay.get(site);
    double most = 0;
    long last = (context.now() + Math.min(run, Time.DAY)) / Time.HOUR;
    for (long hour = context.now() / Time.HOUR; peaks != null && hour <= last; hour++) {
      most = Math.max(most, peaks.get((int) (hour % HOURS_A_DAY)));
    }
    return most;
  }

  private void announce() {
    announcedAt = context.now();
    Hint.Reserved hint =
        new Hint.Reserved(IntStream.range(0, HOURS_A_DAY).mapToObj(this::expectedIn).toList());
    heard(context.self(), hint);
    for (int site = 0; site < context.sites(); site++) {
      if (site != context.self() && context.inService(site)) {
        context.send(site, hint);
      }
    }
  }

  private double expectedIn(int hourOfDay) {
    long present = context.now() / Time.HOUR;
    long from = (present + Math.floorMod(hourOfDay - present, HOURS_A_DAY)) * Time.HOUR;
    return ownPeaks.expected(context.now(), from, from + Time.HOUR);
  }
}
