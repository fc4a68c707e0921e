package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Site;
import dev.isobar.core.policy.PolicyContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** What work costs on some sites, in each step of the tariffs from the present one on. */
final class CostForecast {
  /** Capacity at one cost, in cores of speed 1. */
  record Tier(double cost, double capacity) {}

  /**
   * A span in which no cost changes.
   *
   * @param tiers cheapest first
   */
  record Step(long from, long to, List<Tier> tiers, double capacity) {
    double leastCost() {
      return tiers.isEmpty() ? 0 : tiers.get(0).cost();
    }
  }

  private final PolicyContext context;
  private final MeritOrder order;
  private final IntPredicate included;
  private final List<Step> steps = new ArrayList<>();

  CostForecast(PolicyContext context, MeritOrder order, IntPredicate included) {
    this.context = context;
    this.order = order;
    this.included = included;
  }

  /** To be called when a site has entered or left service. */
  void forget() {
    steps.clear();
  }

  /** The steps from the present one to at least this time. Do not change the list. */
  List<Step> until(long time) {
    long now = context.now();
    if (steps.isEmpty() || steps.get(0).to() <= now) {
      // The present step is read again, since its costs are now known.
      steps.removeIf(step -> step.from() <= now);
      steps.add(0, stepFrom(now));
    }
    while (steps.get(steps.size() - 1).to() <= time) {
      steps.add(stepFrom(steps.get(steps.size() - 1).to()));
    }
    return steps;
  }

  /**
   * The first start at which a run costs on average no more than {@code enough} on the best site,
   * or else the cheapest. The starts tried are now, each new step, and {@code latest}. O(steps).
   */
  long bestStart(long run, long latest, double enough) {
    List<Step> ahead = until(latest + run);
    Integral toStart = new Integral(ahead, context.now());
    Integral toEnd = new Integral(ahead, context.now());
    long best = context.now();
    double least = Double.POSITIVE_INFINITY;
    for (int index = 0; ; index++) {
      long start = index == 0 ? context.now() : Math.min(latest, ahead.get(index - 1).to());
      double mean = (toEnd.upTo(start + run) - toStart.upTo(start)) / (double) run;
      // Rounding in the integrals must not make one of two equal costs the lesser.
      double rounding = 1e-6 * Math.abs(mean);
      if (mean + rounding < least) {
        least = mean;
        best = start;
      }
      if (mean - rounding <= enough || start == latest) {
        return best;
      }
    }
  }

  /** Many sites are taken in groups, which bounds the number of tiers. */
  private Step stepFrom(long time) {
    int[] sites =
        Arrays.stream(order.whenFullAt(time)).filter(included).filter(context::inService).toArray();
    List<Tier> tiers = new ArrayList<>();
    for (int first = 0; first < sites.length; first += order.spread()) {
      double capacity = 0;
      for (int rank = first; rank < Math.min(sites.length, first + order.spread()); rank++) {
        Site site = context.federation().site(sites[rank]);
        capacity += site.cores() * site.effectiveSpeed();
      }
      tiers.add(new Tier(order.costWhenFull(sites[first], time), capacity));
    }
    return new Step(
        time, order.changeAfter(time), tiers, tiers.stream().mapToDouble(Tier::capacity).sum());
  }

  /** The least cost, integrated up to ever later times. */
  private static final class Integral {
    private final List<Step> steps;
    private int index;
    private long at;
    private double sum;

    Integral(List<Step> steps, long from) {
      this.steps = steps;
      this.at = from;
    }

    double upTo(long time) {
      while (at < time) {
        Step step = steps.get(index);
        long next = Math.min(time, step.to());
        sum += step.leastCost() * (double) (next - at);
        index += next == step.to() ? 1 : 0;
        at = next;
      }
      return sum;
    }
  }
}
