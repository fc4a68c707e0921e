package dev.isobar.policies.random;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import dev.isobar.policies.selection.EligibleSites;

/** Sends each job to an eligible site drawn uniformly. Reads no reports. */
public final class RandomSite implements PolicyProvider<NoParameters> {
  @Override
  public String name() {
    return "random";
  }

  @Override
  public String summary() {
    return "Sends each job to a site drawn uniformly, whatever its size or load.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.BASELINE;
  }

  @Override
  public NoParameters defaults() {
    return new NoParameters();
  }

  @Override
  public Policy create(PolicyContext context, NoParameters parameters) {
    return jobs -> {
      for (JobView job : jobs) {
        context.note("drawn at random");
        context.place(job, EligibleSites.draw(context, job));
      }
    };
  }
}
