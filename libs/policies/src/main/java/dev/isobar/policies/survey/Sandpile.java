package dev.isobar.policies.survey;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import java.util.List;

/**
 * The sandpile. A site's backlog per core is the height of its pile. A pile that is higher than
 * those of two random neighbours together topples onto them, and they may topple in turn. O(1) a
 * round.
 */
public final class Sandpile implements PolicyProvider<RoundSettings> {
  @Override
  public String name() {
    return "sandpile";
  }

  @Override
  public String summary() {
    return "A queue that outgrows those of two neighbours topples onto them, in avalanches.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.REBALANCING;
  }

  @Override
  public RoundSettings defaults() {
    return new RoundSettings(Time.SECOND);
  }

  @Override
  public Policy create(PolicyContext balancer, RoundSettings settings) {
    List<Integer> neighbours = balancer.federation().network().neighbours(balancer.self());
    return new Rebalancer(balancer, settings.interval()) {
      @Override
      public void start() {
        super.start();
        context.subscribe(Peers.NEIGHBOURS);
      }

      @Override
      boolean round() {
        if (neighbours.isEmpty() || backlog(context.self()) == 0) {
          return false;
        }
        int count = neighbours.size();
        int index = context.random().nextInt(count);
        int first = neighbours.get(index);
        int second =
            neighbours.get((index + 1 + context.random().nextInt(Math.max(1, count - 1))) % count);
        double excess = height(context.self()) - height(first) - height(second);
        if (excess > 0) {
          topple(first, excess / 3);
          topple(second, excess / 3);
        }
        return true;
      }

      private double height(int site) {
        return (double) backlog(site) / context.federation().site(site).capacity();
      }

      /** Lowers this pile, and raises that one, by about this height at most. */
      private void topple(int site, double height) {
        long smaller =
            Math.min(context.site().capacity(), context.federation().site(site).capacity());
        jobs.give(site, 0, (long) Math.ceil(height * smaller), Long.MAX_VALUE, "its pile toppled");
      }
    };
  }
}
