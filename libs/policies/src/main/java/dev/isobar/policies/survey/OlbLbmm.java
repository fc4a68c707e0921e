package dev.isobar.policies.survey;

import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.policies.selection.DataCost;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Two-phase scheduling. Opportunistic load balancing gives a job to the next group of sites that
 * has room, whatever its speed. Within the group, min-min picks the site. O(sites) a job.
 */
public final class OlbLbmm implements PolicyProvider<OlbLbmm.Settings> {
  /** What users may set. */
  public record Settings(
      @Parameter("The sites of one service manager; 0 for the square root of their number")
          int groupSize) {}

  @Override
  public String name() {
    return "olb-lbmm";
  }

  @Override
  public String summary() {
    return "Gives each job to the next group of sites with room, then to its quickest site.";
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
    int root = (int) Math.ceil(Math.sqrt(context.sites()));
    return new Manager(context, settings.groupSize() > 0 ? settings.groupSize() : root);
  }

  private static final class Manager implements Policy {
    private final PolicyContext context;
    private final int groupSize;
    private final int groups;
    private int turn;

    Manager(PolicyContext context, int groupSize) {
      this.context = context;
      this.groupSize = groupSize;
      groups = (context.sites() - 1) / groupSize + 1;
      turn = context.self() / groupSize;
    }

    @Override
    public void start() {
      context.subscribe(Peers.ALL);
    }

    @Override
    public void arrived(List<JobView> jobs) {
      List<JobView> shortestFirst = new ArrayList<>(jobs);
      shortestFirst.sort(Comparator.comparingLong(JobView::estimate));
      for (JobView job : shortestFirst) {
        int group = nextGroup(job);
        turn = (group + 1) % groups;
        int site =
            eligibleIn(group, job)
                .boxed()
                .min(
                    Comparator.comparing((Integer one) -> !context.hasRoom(job, one))
                        .thenComparingDouble(one -> completion(job, one))
                        .thenComparingDouble(context::load))
                .orElse(context.self());
        context.note("should complete soonest of the group whose turn it is");
        context.place(job, DataCost.orNearInputs(context, job, site));
      }
    }

    /** The next with room, or else the next that can run the job. */
    private int nextGroup(JobView job) {
      int able = -1;
      for (int step = 0; step < groups; step++) {
        int group = (turn + step) % groups;
        if (eligibleIn(group, job).anyMatch(site -> context.hasRoom(job, site))) {
          return group;
        }
        if (able < 0 && eligibleIn(group, job).findAny().isPresent()) {
          able = group;
        }
      }
      return Math.max(0, able);
    }

    private IntStream eligibleIn(int group, JobView job) {
      int first = group * groupSize;
      return IntStream.range(first, Math.min(context.sites(), first + groupSize))
          .filter(site -> context.eligible(job, site));
    }

    /** In seconds. At a full site, the job is taken to wait for all the work that is there. */
    private double completion(JobView job, int index) {
      Site site = context.federation().site(index);
      double ahead = context.hasRoom(job, index) ? 0 : context.work(index) / site.cores();
      return (ahead + Time.toSeconds(job.estimate())) / site.effectiveSpeed();
    }
  }
}
