package dev.isobar.policies.forecastpack;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.FreeCapacity;
import dev.isobar.policies.selection.Stride;
import java.util.function.IntPredicate;

/**
 * Draws one of the first few free places in merit order. With one place, all balancers would choose
 * it between two reports; with many, poor sites would never drain. So the number grows with each
 * refusal and shrinks with each job, which settles where a set share of offers is refused.
 */
final class CandidateSites {

  private final PolicyContext context;
  private final MeritOrder order;
  private final double shrink;
  private double places;
  private boolean scarce;

  /** How many sites of the order the last draw passed. Past many, the next takes a sample. */
  private int depth;

  CandidateSites(PolicyContext context, MeritOrder order, double places, double refusedShare) {
    this.context = context;
    this.order = order;
    this.places = places;
    this.shrink = 1 - Tuning.DRAW_GROWTH * refusedShare;
  }

  /** An accepted site that seems able to start the job now, or -1. */
  int draw(JobView job, IntPredicate accepted) {
    places = Math.max(1, places * shrink);
    return Stride.search(context, depth, among -> draw(job, accepted, among));
  }

  private int draw(JobView job, IntPredicate accepted, Stride among) {
    int[] sites = order.sites();
    int chosen = -1;
    double found = 0;
    scarce = true;
    for (depth = among.first(); depth < sites.length; depth += among.step()) {
      int site = sites[depth];
      double room = FreeCapacity.now(context, job, site);
      if (room > 0 && accepted.test(site)) {
        double taken = Math.min(room, places - found);
        found += taken;
        if (context.random().nextDouble() * found <= taken) {
          chosen = site;
        }
        if (taken < room || found >= places) {
          scarce = false;
          break;
        }
      }
    }
    depth = Math.min(depth, sites.length);
    return chosen;
  }

  /** A refusal counts only if the last draw found as many places as it looked for. */
  void refused() {
    if (!scarce) {
      places = places * (1 + Tuning.DRAW_GROWTH);
    }
  }
}
