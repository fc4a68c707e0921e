package dev.isobar.policies.survey;

import dev.isobar.core.model.Site;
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
 * VM to physical machine mapping. Each site's weight is what it has free of its resources, and a
 * job draws a site with a chance in proportion to that. O(sites) a job.
 */
public final class Vmmp implements PolicyProvider<NoParameters> {
  @Override
  public String name() {
    return "vmmp";
  }

  @Override
  public String summary() {
    return "Draws a site for each job, with chances in proportion to free resources.";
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
          int site = Roulette.draw(context, context.sites(), index -> weight(context, job, index));
          context.note("drawn in proportion to free resources");
          int chosen = site == Roulette.NONE ? EligibleSites.draw(context, job) : site;
          context.place(job, DataCost.orNearInputs(context, job, chosen));
        }
      }
    };
  }

  /** The site's size, times the mean free share of the resources that the job would hold. */
  private static double weight(PolicyContext context, JobView job, int index) {
    if (!context.eligible(job, index)) {
      return 0;
    }
    Site site = context.federation().site(index);
    double free = Math.max(0, 1 - context.load(index));
    if (job.call() && site.limits().callsPerServer() < Integer.MAX_VALUE) {
      double lines = (double) site.servers() * site.limits().callsPerServer();
      free = (free + Math.max(0, 1 - context.report(index).calls() / lines)) / 2;
    }
    return free * site.cores();
  }
}
