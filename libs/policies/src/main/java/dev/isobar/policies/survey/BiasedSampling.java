package dev.isobar.policies.survey;

import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.policies.selection.DataCost;
import dev.isobar.policies.selection.FreeCapacity;
import java.util.ArrayList;
import java.util.List;

/**
 * Biased random sampling. A job walks from neighbour to neighbour, drawn to those with free cores,
 * and runs where the walk's length reaches a threshold. O(length times neighbours) a job.
 */
public final class BiasedSampling implements PolicyProvider<BiasedSampling.Settings> {
  /** What users may set. */
  public record Settings(
      @Parameter(value = "The steps of a walk; 0 for log2 of the number of sites", max = 1000)
          int walkLength) {}

  @Override
  public String name() {
    return "biased-sampling";
  }

  @Override
  public String summary() {
    return "Sends each job on a random walk that is drawn to neighbours with free cores.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.PLACEMENT;
  }

  @Override
  public Settings defaults() {
    return new Settings(0);
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    int log2 = Integer.SIZE - Integer.numberOfLeadingZeros(context.sites() - 1);
    int length = settings.walkLength() > 0 ? settings.walkLength() : log2;
    return new Policy() {
      @Override
      public void start() {
        context.subscribe(Peers.ALL);
      }

      @Override
      public void arrived(List<JobView> jobs) {
        for (JobView job : jobs) {
          int site = context.self();
          for (int walked = 0; walked < length; walked++) {
            site = step(context, job, site);
          }
          context.note("the end of a random walk");
          context.place(job, DataCost.orNearInputs(context, job, site));
        }
      }
    };
  }

  /** A site has an incoming edge for each free core, from its neighbours and from itself. */
  private static int step(PolicyContext context, JobView job, int from) {
    List<Integer> choices = new ArrayList<>(context.federation().network().neighbours(from));
    choices.add(from);
    int drawn =
        Roulette.draw(context, choices.size(), index -> edges(context, job, choices.get(index)));
    return choices.get(drawn == Roulette.NONE ? context.random().nextInt(choices.size()) : drawn);
  }

  private static double edges(PolicyContext context, JobView job, int site) {
    return context.eligible(job, site) ? (double) FreeCapacity.onceAwake(context, job, site) : 0;
  }
}
