package dev.isobar.policies.minmin;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.Peers;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.EligibleSites;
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
        context.note("a call has no estimate, so it goes to the least demand per core");
        context.place(job, EligibleSites.lowest(context, job, context::load));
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
    int best = EligibleSites.lowest(context, job, site -> completion(job, site));
    return new Order.Choice(best, completion(job, best));
  }

  private void place(JobView job, Order.Choice choice) {
    if (context.explaining()) {
      context.note(
          String.format(Locale.ROOT, "should complete soonest, in %.1f s", choice.completion()));
    }
    context.place(job, choice.site());
  }

  /** Seconds from now. A full site is taken to be free once it has done all its estimated work. */
  private double completion(JobView job, int index) {
    Site site = context.federation().site(index);
    LoadReport report = context.report(index);
    long demand = context.demand(index) + job.cores();
    int gpus = job.options().gpus();
    long gpuDemand = gpus == 0 ? 0 : context.gpuDemand(index) + gpus;
    double run = Time.toSeconds(job.estimate()) / site.effectiveSpeed();
    double wait = Time.toSeconds(context.federation().network().delay(context.self(), index));
    if (Math.min(demand, site.capacity()) > report.awakeServers() * site.serverCapacity()
        || Math.min(gpuDemand, site.gpus()) > (long) report.awakeServers() * site.gpusPerServer()) {
      wait += Time.toSeconds(site.power().wakeTime());
    }
    if (gpuDemand > site.gpus()
        && (double) gpuDemand / site.gpus() > (double) demand / site.capacity()) {
      // Reports have no work by GPU, so the jobs there are taken to be equally long.
      double each = context.work(index) / Math.max(1, Cores.toCores(context.demand(index)));
      return wait
          + Math.max(1e-3, each / site.effectiveSpeed()) * (gpuDemand - gpus) / site.gpus()
          + run;
    }
    if (demand <= site.capacity()) {
      return wait + run;
    }
    if (site.queue() == QueueDiscipline.TIME_SHARED) {
      return wait + run * demand / site.capacity();
    }
    double backlog = context.work(index) / (site.cores() * site.effectiveSpeed());
    double sinceReport = report.used() == 0 ? 0 : Time.toSeconds(context.now() - report.at());
    // Work that runs past its estimate still holds its cores, so a full site never ties a free one.
    return wait + Math.max(backlog - sinceReport, 1e-3 * demand / site.capacity()) + run;
  }
}
