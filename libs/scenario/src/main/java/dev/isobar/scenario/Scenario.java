package dev.isobar.scenario;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.model.Time;
import java.util.List;

/** Everything that a run needs, for every way of running it. */
public record Scenario(
    String name,
    long seed,
    Federation federation,
    PolicyPair policies,
    Workload workload,
    List<Fault> faults) {

  public Scenario withSeed(long newSeed) {
    return new Scenario(name, newSeed, federation, policies, workload, faults);
  }

  public Scenario withFederation(Federation newFederation) {
    return new Scenario(name, seed, newFederation, policies, workload, faults);
  }

  public Scenario withPolicies(PolicyPair newPolicies) {
    return new Scenario(name, seed, federation, newPolicies, workload, faults);
  }

  public Scenario withWorkload(Workload newWorkload) {
    return new Scenario(name, seed, federation, policies, newWorkload, faults);
  }

  public Scenario withFaults(List<Fault> newFaults) {
    return new Scenario(name, seed, federation, policies, workload, newFaults);
  }

  /** The longest that a message can take, with the delay that the faults add. */
  public long longestDelay() {
    long delay = federation.network().longestDelay();
    for (Fault fault : faults) {
      if (fault.effect() instanceof Fault.Noise noise) {
        delay = Time.plus(delay, noise.delay());
      }
    }
    return delay;
  }
}
