package dev.isobar.simulator.check;

import dev.isobar.core.catalog.ChosenPolicies;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.result.Result;
import dev.isobar.scenario.Scenario;
import dev.isobar.simulator.Simulation;
import java.util.Locale;

/**
 * Runs a policy on a random federation and workload, and checks what must hold for any policy: each
 * job ends exactly once, no site exceeds its cores or GPUs or counts one twice, energy lies between
 * all-off and all-peak, everything drains, and the seed repeats exactly.
 */
public final class PolicyCheck {
  /** Small enough that some runs use the broker's backlog. */
  private static final int WINDOW = 40;

  private PolicyCheck() {}

  /**
   * Checks one seed, and returns its result.
   *
   * @param faults whether to add crashes, partitions, drains and a bad network, which then heal
   * @throws Violation naming the policy and the seed that replays it
   */
  public static Result check(
      PolicyCatalog catalog, PolicyPair policies, long seed, boolean faults) {
    ChosenPolicies chosen = catalog.choose(policies);
    Scenario scenario = RandomScenario.draw(seed, policies, faults);
    try {
      Auditor auditor = new Auditor(scenario);
      GpuAuditor gpus = new GpuAuditor(scenario.federation());
      DependencyAuditor dependencies = new DependencyAuditor(scenario.federation());
      Result result =
          new Simulation(scenario, catalog, auditor.and(dependencies).and(gpus), WINDOW).run();
      gpus.checkResult(result, faults);
      auditor.checkResult(result);
      dependencies.checkResult(result);
      Result again = new Simulation(scenario, catalog, new Auditor(scenario), WINDOW).run();
      Violation.unless(result.equals(again), "the same seed gave another result");
      return result;
    } catch (RuntimeException e) {
      throw new Violation(
          String.format(
              Locale.ROOT,
              "%s with %s fails on seed %d %s faults: %s",
              chosen.policyName(),
              chosen.powerPolicyName(),
              seed,
              faults ? "with" : "without",
              e.getMessage()),
          e);
    }
  }
}
