package dev.isobar.policies.minmin;

import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;

/** Of a set of jobs, places first the one that could complete soonest, where it would. */
public final class MinMin implements PolicyProvider<WindowSettings> {
  @Override
  public String name() {
    return "min-min";
  }

  @Override
  public String summary() {
    return "Places each job where it should complete soonest, short jobs first.";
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
    return new SoonestCompletion(context, Order.MIN_MIN, parameters.window());
  }
}
