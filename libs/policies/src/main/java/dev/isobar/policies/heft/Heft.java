package dev.isobar.policies.heft;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider.NoParameters;
import dev.isobar.policies.selection.Completion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Takes the jobs that are ready in order of upward rank, and sends each to the site where it should
 * finish first, the transfer of its inputs included. O(sites) a job.
 */
public final class Heft implements PolicyProvider<NoParameters> {
  private static final Comparator<JobView> BY_RANK =
      Comparator.comparing(JobView::call).thenComparingLong(JobView::rank).reversed();

  @Override
  public String name() {
    return "heft";
  }

  @Override
  public String summary() {
    return "Places a workflow's jobs by upward rank, each where it should finish first.";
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
    FinishTimes times = new FinishTimes(context);
    return new Policy() {
      @Override
      public void start() {
        context.subscribe(Peers.ALL);
      }

      @Override
      public void arrived(List<JobView> jobs) {
        List<JobView> ranked = new ArrayList<>(jobs);
        ranked.sort(BY_RANK);
        ranked.forEach(job -> place(context, times, job));
      }
    };
  }

  private static void place(PolicyContext context, FinishTimes times, JobView job) {
    if (job.call()) {
      Completion.placeCall(context, job);
      return;
    }
    int site = times.of(job).soonestSite();
    double finish = times.book(job, site);
    if (context.explaining()) {
      context.note(
          String.format(
              Locale.ROOT,
              "with an upward rank of %.1f s, it should finish first there, in %.1f s",
              Time.toSeconds(job.rank()) / context.federation().meanSpeed(),
              finish));
    }
    context.place(job, site);
  }
}
