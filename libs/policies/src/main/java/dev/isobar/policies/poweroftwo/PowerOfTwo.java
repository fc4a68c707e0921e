package dev.isobar.policies.poweroftwo;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import dev.isobar.policies.selection.DataCost;
import dev.isobar.policies.selection.EligibleSites;
import java.util.List;

/**
 * Draws two sites independently, and sends the job to the one with less demand per core. O(1) a
 * job.
 */
public final class PowerOfTwo implements PolicyProvider<NoParameters> {
  @Override
  public String name() {
    return "power-of-two";
  }

  @Override
  public String summary() {
    return "Draws two sites, and takes the one with less demand per core.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.PLACEMENT;
  }

  @Override
  public NoParameters defaults() {
    return new NoParameters();
  }

  @Override
  public Policy create(PolicyContext context, NoParameters parameters) {
    return new Policy() {
      @Override
      public void start() {
        context.subscribe(Peers.ALL);
      }

      @Override
      public void arrived(List<JobView> jobs) {
        for (JobView job : jobs) {
          context.note("the less loaded of two sites drawn at random");
          int chosen = EligibleSites.betterOfTwo(context, job);
          context.place(job, DataCost.orNearInputs(context, job, chosen));
        }
      }
    };
  }
}
