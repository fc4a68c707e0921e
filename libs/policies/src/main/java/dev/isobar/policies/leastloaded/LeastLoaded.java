package dev.isobar.policies.leastloaded;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import dev.isobar.policies.selection.DataCost;
import dev.isobar.policies.selection.EligibleSites;
import java.util.List;

/** Sends each job to the site with the least demand per core, ties at random. O(sites) a job. */
public final class LeastLoaded implements PolicyProvider<NoParameters> {
  @Override
  public String name() {
    return "least-loaded";
  }

  @Override
  public String summary() {
    return "Sends each job to the site with the least demand per core.";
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
          context.note("the least demand per core");
          int chosen = EligibleSites.lowest(context, job, context::load);
          context.place(job, DataCost.orNearInputs(context, job, chosen));
        }
      }
    };
  }
}
