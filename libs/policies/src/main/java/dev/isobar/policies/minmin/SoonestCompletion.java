package dev.isobar.policies.minmin;

import dev.isobar.core.model.JobOptions;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.Completion;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Maps sets of batch jobs by their estimated completion. O(sites) a job for each shape in a set.
 */
final class SoonestCompletion implements Policy {
  /** A set with more shapes is mapped in parts, so that its cost does not grow quadratically. */
  private static final int MAX_SHAPES = 64;

  /** Jobs of one shape can run on the same sites, where the shorter always completes sooner. */
  private record Shape(long cores, int home, JobOptions options, List<Integer> refusedBy) {}

  private final PolicyContext context;
  private final Order order;
  private final long window;
  private boolean gathering;

  SoonestCompletion(PolicyContext context, Order order, long window) {
    this.context = context;
    this.order = order;
    this.window = window;
  }

  @Override
  public void start() {
    context.subscribe(Peers.ALL);
  }

  @Override
  public void arrived(List<JobView> jobs) {
    List<JobView> batch = new ArrayList<>(jobs.size());
    for (JobView job : jobs) {
      if (job.call()) {
        Completion.placeCall(context, job);
      } else {
        batch.add(job);
      }
    }
    if (window == 0) {
      map(batch);
    } else if (!gathering && !batch.isEmpty()) {
      gathering = true;
      context.after(
          window,
          () -> {
            gathering = false;
            map(new ArrayList<>(context.held()));
          });
    }
  }

  private void map(List<JobView> jobs) {
    jobs.sort(order.byLength());
    Map<Shape, Deque<JobView>> byShape = new LinkedHashMap<>();
    for (JobView job : jobs) {
      Shape shape = new Shape(job.cores(), job.home(), job.options(), job.refusedBy());
      byShape.computeIfAbsent(shape, key -> new ArrayDeque<>(2)).add(job);
    }
    List<Deque<JobView>> queues = List.copyOf(byShape.values());
    for (int from = 0; from < queues.size(); from += MAX_SHAPES) {
      int to = Math.min(queues.size(), from + MAX_SHAPES);
      order.map(queues.subList(from, to), this::best, this::place);
    }
  }

  private Order.Choice best(JobView job) {
    Completion completion = new Completion(context, job);
    int best = completion.soonestSite();
    return new Order.Choice(best, completion.at(best));
  }

  private void place(JobView job, Order.Choice choice) {
    if (context.explaining()) {
      context.note(
          String.format(Locale.ROOT, "should complete soonest, in %.1f s", choice.completion()));
    }
    context.place(job, choice.site());
  }
}
