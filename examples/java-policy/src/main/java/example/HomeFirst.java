package example;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import java.util.List;

/** Keeps a job at home until home is busy, then sends it to the least loaded site. */
public final class HomeFirst implements PolicyProvider<HomeFirst.Parameters> {
  public record Parameters(
      @Parameter("the demand per core from which jobs leave home") double threshold) {}

  @Override
  public String name() {
    return "home-first";
  }

  @Override
  public String summary() {
    return "Keeps jobs at home until it is busy, then takes the least loaded site.";
  }

  @Override
  public Parameters defaults() {
    return new Parameters(0.9);
  }

  @Override
  public Policy create(PolicyContext context, Parameters parameters) {
    return new Policy() {
      @Override
      public void start() {
        context.subscribe(Peers.ALL);
      }

      @Override
      public void arrived(List<JobView> jobs) {
        for (JobView job : jobs) {
          int home = context.nearestEligible(job);
          boolean busy = context.load(home) >= parameters.threshold();
          context.note(busy ? "home is busy" : "home has room");
          context.place(job, busy ? leastLoaded(job, home) : home);
        }
      }

      private int leastLoaded(JobView job, int home) {
        int best = home;
        for (int site = 0; site < context.sites(); site++) {
          if (context.eligible(job, site) && context.load(site) < context.load(best)) {
            best = site;
          }
        }
        return best;
      }
    };
  }
}
