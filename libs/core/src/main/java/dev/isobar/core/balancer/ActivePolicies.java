package dev.isobar.core.balancer;

import dev.isobar.core.catalog.ChosenPolicies;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PowerContext;
import dev.isobar.core.policy.PowerPolicy;
import java.util.function.Consumer;
import java.util.function.Function;

/** One pair of policies in office at one site, and the guarded way to call them. */
final class ActivePolicies {
  private static final PowerPolicy NO_POWER_POLICY = new PowerPolicy() {};

  final int epoch;
  final PolicySession session;
  private final PowerSession powerSession;
  private Policy policy;
  private PowerPolicy powerPolicy = NO_POWER_POLICY;

  ActivePolicies(Desk desk, ChosenPolicies chosen, int epoch) {
    Function<PowerContext, PowerPolicy> powerMaker = chosen.powerPolicy();
    this.epoch = epoch;
    this.session = new PolicySession(desk, chosen.policyName(), epoch, powerMaker == null);
    this.powerSession = new PowerSession(desk, chosen.powerPolicyName(), "power", true);
    // Stands in if the policy cannot even be made.
    this.policy = jobs -> jobs.forEach(job -> session.place(job, desk.self()));
    session.guard(() -> policy = chosen.policy().apply(session));
    if (powerMaker != null) {
      powerSession.guard(() -> powerPolicy = powerMaker.apply(powerSession));
    }
  }

  void start() {
    tell(Policy::start);
    powerSession.guard(powerPolicy::start);
  }

  void end() {
    session.end();
    powerSession.end();
  }

  void tell(Consumer<Policy> event) {
    session.newEvent();
    session.guard(() -> event.accept(policy));
  }

  void ownLoadReported(LoadReport report) {
    if (session.watchesLoad()) {
      tell(told -> told.ownLoadReported(report));
    }
    if (powerSession.watchesLoad()) {
      powerSession.guard(() -> powerPolicy.ownLoadReported(report));
    }
  }
}
