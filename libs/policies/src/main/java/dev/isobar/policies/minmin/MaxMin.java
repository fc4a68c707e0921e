package dev.isobar.policies.minmin;

import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;

/** Of a set of jobs, places first the one whose soonest completion is latest. */
public final class MaxMin implements PolicyProvider<WindowSettings> {
  @Override
  public String name() {
    return "max-min";
  }

  @Override
  public String summary() {
    return "Places each job where it should complete soonest, long jobs first.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.PLACEMENT;
  }

  @Override
  public WindowSettings defaults() {
    return new WindowSettings(0);
  }

  @Override
  public Policy create(PolicyContext context, WindowSettings parameters) {
    return new SoonestCompletion(context, Order.MAX_MIN, parameters.window());
  }
}
