package dev.isobar.simulator.floor;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.Federation;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Tariff;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * Capacity of one place that draws the same for each unit of work.
 *
 * @param capacity in speed-1 cores, or speed-1 GPUs
 * @param joules for a second of one, beyond the place's {@link #leastWatts}
 */
record Supply(double capacity, double joules, Tariff tariff) {
  /** More than any run can ask of a cloud, and finite so that it can be summed. */
  private static final double UNLIMITED = 1e18;

  /** A server's draw with these millionths of a core in use. */
  private record Point(long used, double watts) {
    double slopeTo(Point other) {
      return (other.watts - watts) / (double) (other.used - used);
    }
  }

  /** All that the sites and the external clouds can do. */
  static List<Supply> of(Federation federation) {
    return of(federation, Site::serverCapacity, Supply::leastServerWatts);
  }

  /** The same, where {@link #gpusWithServers} pays for keeping the servers with GPUs awake. */
  static List<Supply> besideGpus(Federation federation) {
    return of(
        federation,
        Site::serverCapacity,
        site -> site.gpus() == 0 ? leastServerWatts(site) : leastWattsFrom(site, 0));
  }

  /** The sites' GPUs, at what a job adds to the draw of one. */
  static List<Supply> gpus(Federation federation) {
    return gpus(federation, site -> 0);
  }

  /** The same, each with its share of what its server draws for being awake. */
  static List<Supply> gpusWithServers(Federation federation) {
    return gpus(federation, site -> leastWattsFrom(site, 0) - leastServerWatts(site));
  }

  private static List<Supply> gpus(Federation federation, ToDoubleFunction<Site> serverWatts) {
    List<Supply> supplies = new ArrayList<>();
    for (Site site : federation.sites()) {
      if (site.gpus() > 0) {
        double watts =
            site.power().gpu().usedWatts() + serverWatts.applyAsDouble(site) / site.gpusPerServer();
        supplies.add(
            new Supply(
                site.gpus() * site.effectiveSpeed(), watts / site.effectiveSpeed(), site.tariff()));
      }
    }
    return supplies;
  }

  /** What they can do of calls alone, none of which asks for more cores than the largest. */
  static List<Supply> forCalls(Federation federation, long largest) {
    return of(
        federation,
        site ->
            (long)
                Math.min(
                    (double) site.serverCallCapacity(),
                    (double) site.limits().callsPerServer()
                        * (double) site.footprint(JobKind.VOIP, largest)),
        Supply::leastServerWatts);
  }

  /** What a site draws whatever it does, while its node is up. */
  static double leastWatts(Site site) {
    return site.overheadWatts() + site.servers() * leastServerWatts(site);
  }

  private static List<Supply> of(
      Federation federation, ToLongFunction<Site> usable, ToDoubleFunction<Site> emptyWatts) {
    List<Supply> supplies = new ArrayList<>();
    for (Site site : federation.sites()) {
      List<Point> hull = lowerHull(site, usable.applyAsLong(site), emptyWatts.applyAsDouble(site));
      for (int index = 1; index < hull.size(); index++) {
        Point from = hull.get(index - 1);
        Point to = hull.get(index);
        double work = Cores.toCores(to.used() - from.used()) * site.effectiveSpeed();
        supplies.add(
            new Supply(site.servers() * work, (to.watts() - from.watts()) / work, site.tariff()));
      }
    }
    federation
        .rules()
        .overflow()
        .clouds()
        .forEach(
            cloud -> supplies.add(new Supply(UNLIMITED, 1 / cloud.efficiency(), cloud.tariff())));
    return supplies;
  }

  /** No mix of sleeping and awake servers draws less than the convex hull of their draws. */
  private static List<Point> lowerHull(Site site, long usable, double emptyWatts) {
    List<Point> hull = new ArrayList<>(List.of(new Point(0, emptyWatts)));
    for (int corner = 1; hull.get(hull.size() - 1).used() < usable; corner++) {
      long used = Math.min(usable, corner(site, corner));
      Point next =
          new Point(used, used < usable ? site.serverWatts(used) : leastWattsFrom(site, used));
      int last = hull.size() - 1;
      while (last > 0
          && hull.get(last - 1).slopeTo(next) <= hull.get(last - 1).slopeTo(hull.get(last))) {
        hull.remove(last--);
      }
      hull.add(next);
    }
    return hull;
  }

  /** Other work may load a server further, to where its curve is lower. */
  private static double leastWattsFrom(Site site, long used) {
    double least = site.serverWatts(used);
    for (int index = 1; corner(site, index) <= site.serverCapacity(); index++) {
      least = Math.min(least, site.serverWatts(Math.max(used, corner(site, index))));
    }
    return least;
  }

  /** A curve may dip below the draw of a sleeping server. */
  private static double leastServerWatts(Site site) {
    return site.power().curve().stream().reduce(site.sleepingServerWatts(), Math::min);
  }

  /** The draw bends only at the points of a curve, or where a processor is full. */
  private static long corner(Site site, int index) {
    List<Double> curve = site.power().curve();
    int parts = curve.isEmpty() ? site.processorsPerServer() : curve.size() - 1;
    return Math.round((double) site.serverCapacity() * index / parts);
  }
}
