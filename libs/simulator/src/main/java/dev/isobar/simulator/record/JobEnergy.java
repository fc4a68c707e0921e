package dev.isobar.simulator.record;

import dev.isobar.core.broker.JobStatus;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Rate;
import dev.isobar.core.model.Tariff;
import dev.isobar.core.model.Time;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Attributes energy to jobs. A job has what its GPUs draw beyond idle ones. At each moment the rest
 * of a site's draw is shared among the jobs that run there, in proportion to the cores that they
 * ask for. A site that runs nothing charges no job.
 */
final class JobEnergy {
  /** What is attributed to one job. Its carbon is null if it ran where none is stated. */
  record Share(double joules, @Nullable Double carbonGrams) {
    static final Share NONE = new Share(0, 0.0);

    Share plus(double moreJoules, double moreCarbon, Tariff tariff) {
      boolean known = tariff.states(Rate.CARBON) || moreJoules == 0;
      return new Share(
          joules + moreJoules, carbonGrams != null && known ? carbonGrams + moreCarbon : null);
    }
  }

  /** A running job, with its site's totals for a millionth of a core when it started. */
  private record Running(
      long footprint, double joulesMark, double carbonMark, int gpus, long since) {}

  private static final class SiteTotals {
    final Long2ObjectOpenHashMap<Running> running = new Long2ObjectOpenHashMap<>(2);
    long footprint;
    int gpus;
    long since;
    double watts;
    double joules;
    double carbon;
  }

  private final Federation federation;
  private final List<SiteTotals> sites;
  private final Long2ObjectOpenHashMap<Share> open = new Long2ObjectOpenHashMap<>();

  JobEnergy(Federation federation) {
    this.federation = federation;
    this.sites = Stream.generate(SiteTotals::new).limit(federation.size()).toList();
  }

  void opened(long serial) {
    open.putIfAbsent(serial, Share.NONE);
  }

  /** All its attempts that have stopped by now, and its time on an external cloud. */
  Share ended(JobStatus job) {
    if (job.site() < federation.size() && job.outcome().expired()) {
      // The broker ends such a call before its node hears of it.
      Running call = sites.get(job.site()).running.get(job.stamp().serial());
      if (call != null) {
        attribute(job.site(), job.changedAt(), job.stamp().serial(), call);
      }
    }
    Share share = Objects.requireNonNullElse(open.remove(job.stamp().serial()), Share.NONE);
    if (job.site() < federation.size()) {
      return share;
    }
    Tariff tariff = federation.tariff(job.site());
    double watts = job.outcome().cloudWatts(federation);
    long start = job.progress().startedAt();
    return share.plus(
        watts * Time.toSeconds(job.changedAt() - start),
        tariff.carbonGrams(watts, start, job.changedAt()),
        tariff);
  }

  void started(int site, long time, long serial, long footprint, int gpus) {
    SiteTotals totals = advance(site, time);
    totals.running.put(serial, new Running(footprint, totals.joules, totals.carbon, gpus, time));
    totals.gpus += gpus;
    totals.footprint += footprint;
  }

  void stopped(int site, long time, long serial) {
    SiteTotals totals = advance(site, time);
    Running job = totals.running.remove(serial);
    attribute(site, time, serial, job);
    totals.footprint -= job.footprint();
    totals.gpus -= job.gpus();
    if (totals.running.isEmpty()) {
      // Small totals keep the differences precise.
      totals.joules = 0;
      totals.carbon = 0;
    }
  }

  /** Gives a job its share of the time from its start until now, unless it has ended. */
  private void attribute(int site, long time, long serial, Running job) {
    SiteTotals totals = advance(site, time);
    Share share = open.get(serial);
    if (share != null) {
      Tariff tariff = federation.tariff(site);
      double gpuWatts = gpuWatts(site, job.gpus());
      open.put(
          serial,
          share.plus(
              (totals.joules - job.joulesMark()) * job.footprint()
                  + gpuWatts * Time.toSeconds(time - job.since()),
              (totals.carbon - job.carbonMark()) * job.footprint()
                  + tariff.carbonGrams(gpuWatts, job.since(), time),
              tariff));
    }
  }

  void drawChanged(int site, long time, double watts) {
    advance(site, time).watts = watts;
  }

  void crashed(int site, long time) {
    for (long serial : sites.get(site).running.keySet().toLongArray()) {
      stopped(site, time, serial);
    }
  }

  private double gpuWatts(int site, int gpus) {
    return gpus * federation.site(site).power().gpu().usedWatts();
  }

  private SiteTotals advance(int site, long time) {
    SiteTotals totals = sites.get(site);
    if (totals.footprint > 0 && time > totals.since) {
      double watts = (totals.watts - gpuWatts(site, totals.gpus)) / (double) totals.footprint;
      totals.joules += watts * Time.toSeconds(time - totals.since);
      totals.carbon += federation.tariff(site).carbonGrams(watts, totals.since, time);
    }
    totals.since = time;
    return totals;
  }
}
