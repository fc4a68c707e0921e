package dev.isobar.policies.lattice;

import java.util.List;

/** The arithmetic of one diffusion step. A task is one core of demand. */
final class Diffusion {
  static final String THRESHOLD =
      "How many tasks more than a neighbour a site must hold to send it any";
  static final String COST_WEIGHT = "The weight of travel time against time saved";
  static final String STEP = "The least time between two steps of a site";

  /** A site's tasks, and how many tasks of one second it gets through in a second. */
  record SiteLoad(double tasks, double speed) {
    /** How long a task of one second would take behind these tasks and this many more. */
    double drainTime(double more) {
      return (tasks + more) / speed;
    }
  }

  private Diffusion() {}

  /**
   * Twice the tasks that would level two sites: between equal ones, the difference of their loads.
   */
  static double gap(SiteLoad centre, SiteLoad neighbour) {
    return 2
        * (centre.tasks() * neighbour.speed() - neighbour.tasks() * centre.speed())
        / (centre.speed() + neighbour.speed());
  }

  /** Equations 2 to 4: the tasks for each neighbour, all from the loads before the step. */
  static int[] shares(SiteLoad centre, List<SiteLoad> neighbours, double threshold) {
    int unstable = 0;
    for (SiteLoad neighbour : neighbours) {
      unstable += gap(centre, neighbour) > threshold ? 1 : 0;
    }
    int[] shares = new int[neighbours.size()];
    for (int i = 0; i < shares.length; i++) {
      double gap = gap(centre, neighbours.get(i));
      shares[i] = gap > threshold ? (int) (gap / (unstable + 1)) : 0;
    }
    return shares;
  }

  /**
   * One job's term of equation 9: the seconds that it gains by moving, less the weighted seconds
   * that it and its result travel.
   *
   * @param before the tasks that this exchange has moved already
   */
  static double utility(
      SiteLoad from,
      SiteLoad to,
      double before,
      double tasks,
      double seconds,
      double weightedTravel) {
    return seconds * (from.drainTime(-before) - to.drainTime(before + tasks)) - weightedTravel;
  }
}
