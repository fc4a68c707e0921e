package dev.isobar.policies.local;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;

/** Runs a job at its home site, or at the nearest that can ever run it. Reads no reports. */
public final class Local implements PolicyProvider<NoParameters> {
  @Override
  public String name() {
    return "local";
  }

  @Override
  public String summary() {
    return "Runs each job at its home site, or the nearest that can ever run it.";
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
        int site = context.nearestEligible(job);
        context.note(site == job.home() ? "its home site" : "the nearest site that can take it");
        context.place(job, site);
      }
    };
  }
}
