package dev.isobar.core.balancer;

import dev.isobar.core.catalog.ChosenPolicies;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PowerContext;
import dev.isobar.core.policy.PowerPolicy;
import java.util.function.Consumer;
import java.util.function.Function;

/** The placement policy and the power policy that one site runs now. */
final class ActivePolicies {
  private static final PowerPolicy NO_POWER_POLICY = new PowerPolicy() {};

  private final ChosenPolicies chosen;
  private final BalancerPolicyContext context;
  private final BalancerPowerContext powerContext;
  private final PolicyGuard guard;
  private final PolicyGuard powerGuard;
  private Policy policy;
  private PowerPolicy powerPolicy = NO_POWER_POLICY;

  ActivePolicies(
      ChosenPolicies chosen, BalancerPolicyContext context, BalancerPowerContext powerContext) {
    this.chosen = chosen;
    this.context = context;
    this.powerContext = powerContext;
    this.guard = context.guard();
    this.powerGuard = powerContext.guard();
    // Used if creating the chosen policy throws.
    this.policy = jobs -> jobs.forEach(job -> context.place(job, context.self()));
    guard.run(() -> policy = chosen.policy().apply(context));
    Function<PowerContext, PowerPolicy> powerFactory = chosen.powerPolicy();
    if (powerFactory != null) {
      powerGuard.run(() -> powerPolicy = powerFactory.apply(powerContext));
    }
  }

  ChosenPolicies chosen() {
    return chosen;
  }

  int epoch() {
    return context.epoch();
  }

  PlacedJobs placed() {
    return context.placed();
  }

  BalancerPowerContext timers() {
    return context.base();
  }

  boolean watchesOwnJobs() {
    return context.watchesJobs();
  }

  void start() {
    tell(Policy::start);
    powerGuard.run(powerPolicy::start);
  }

  void close() {
    guard.close();
    powerGuard.close();
  }

  /** Gives the placement policy an event. */
  void tell(Consumer<Policy> event) {
    context.newEvent();
    guard.run(() -> event.accept(policy));
  }

  void ownLoadReported(LoadReport report) {
    if (context.watchesLoad()) {
      tell(told -> told.ownLoadReported(report));
    }
    if (powerContext.watchesLoad()) {
      powerGuard.run(() -> powerPolicy.ownLoadReported(report));
    }
  }
}
