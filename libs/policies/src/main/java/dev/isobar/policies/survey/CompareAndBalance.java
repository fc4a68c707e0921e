package dev.isobar.policies.survey;

import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;

/**
 * Compare and balance. A site compares its load with that of one drawn at random. If its own is
 * higher, it moves jobs there, with a chance equal to the difference. One probe a round.
 */
public final class CompareAndBalance implements PolicyProvider<RoundSettings> {
  @Override
  public String name() {
    return "compare-and-balance";
  }

  @Override
  public String summary() {
    return "Compares its load with a random site's, and by chance moves jobs to level the two.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.REBALANCING;
  }

  @Override
  public RoundSettings defaults() {
    return new RoundSettings(5 * Time.SECOND);
  }

  @Override
  public Policy create(PolicyContext balancer, RoundSettings settings) {
    return new Rebalancer(balancer, settings.interval()) {
      @Override
      boolean round() {
        boolean loaded = jobs.demand() > 0;
        if (loaded) {
          context.probe(drawPeer());
        }
        return loaded;
      }

      @Override
      public void probed(LoadReport other) {
        double here = (double) context.site().capacity();
        double there = (double) context.federation().site(other.site()).capacity();
        double difference = jobs.demand() / here - other.demand() / there;
        if (context.random().nextDouble() < difference) {
          long levelling = Math.round(difference * here * there / (here + there));
          long keep = jobs.demand() - levelling;
          jobs.give(other.site(), keep, levelling, levelling, "a random site has less load");
        }
        if (jobs.lacksGpus()) {
          jobs.giveForGpus(
              other.site(),
              Math.round(there) - other.demand(),
              jobs.freeGpus(other.site()),
              "a random site has free GPUs");
        }
        context.forgetProbe(other.site());
      }
    };
  }
}
