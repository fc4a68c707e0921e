package dev.isobar.policies.lattice;

import dev.isobar.core.model.Cores;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.QueueDiscipline;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Time;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.SiteJob;
import dev.isobar.policies.lattice.Diffusion.SiteLoad;
import dev.isobar.policies.selection.DataCost;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Carries out a site's diffusion steps: picks the jobs for each neighbour's share, and moves them.
 */
final class Sender {
  /** Refused jobs stay, so to read them all at every step would take quadratic time. */
  private static final int MAX_REFUSED_READ = 128;

  private final PolicyContext context;
  private final Gbna.Settings settings;
  private final Role role;
  private final Proximity proximity;
  private final InTransit inTransit;

  Sender(PolicyContext context, Gbna.Settings settings, Role role, Proximity proximity) {
    this.context = context;
    this.settings = settings;
    this.role = role;
    this.proximity = proximity;
    this.inTransit = new InTransit(context);
  }

  /**
   * Takes one step from a site in this state. If its GPUs are fuller than its cores, a GPU counts
   * as the tasks of its share of a site's cores, and only neighbours with GPUs take part.
   */
  void step(LoadReport own) {
    double ofCores = Cores.toCores(own.demand());
    double ofGpus = own.gpuDemand() * coresPerGpu();
    boolean byGpus = ofGpus > ofCores;
    SiteLoad centre = loadOf(context.self(), Math.max(ofCores, ofGpus));
    List<Integer> neighbours = context.federation().network().neighbours(context.self());
    List<Integer> partners = new ArrayList<>(neighbours.size());
    List<SiteLoad> loads = new ArrayList<>(neighbours.size());
    for (int site : neighbours) {
      Site there = context.federation().site(site);
      if (context.inService(site)
          && (!byGpus || there.gpus() > 0)
          && (context.report(site).accepting() || role.paysRefusals())) {
        partners.add(site);
        double tasks =
            byGpus ? context.load(site) * there.cores() : Cores.toCores(context.demand(site));
        loads.add(loadOf(site, tasks + inTransit.to(site)));
      }
    }
    int[] shares = Diffusion.shares(centre, loads, settings.threshold());
    double tasksPerGpu = byGpus ? coresPerGpu() : 0;
    ToDoubleFunction<JobView> inTasks =
        job -> Math.max(Cores.toCores(job.cores()), job.options().gpus() * tasksPerGpu);
    Set<JobView> sent = new HashSet<>();
    for (int i = 0; i < shares.length; i++) {
      if (shares[i] > 0) {
        exchange(centre, loads.get(i), partners.get(i), shares[i], inTasks, sent);
      }
    }
  }

  /** Sends a neighbour its share if that pays, and adds those jobs to the ones sent. */
  private void exchange(
      SiteLoad centre,
      SiteLoad there,
      int neighbour,
      int share,
      ToDoubleFunction<JobView> inTasks,
      Set<JobView> sent) {
    boolean accepted = context.report(neighbour).accepting();
    int most = accepted ? Integer.MAX_VALUE : MAX_REFUSED_READ;
    List<SiteJob> chosen = waitingJobs(neighbour, share, most, inTasks, sent);
    List<JobView> leaving = chosen.stream().map(SiteJob::job).toList();
    long hop = context.federation().network().delay(context.self(), neighbour);
    // If the search was cut short, each job stands for this many like it.
    double copies = leaving.size() < most ? 1 : share / leaving.stream().mapToDouble(inTasks).sum();
    double tasks = 0;
    double utility = 0;
    for (SiteJob own : chosen) {
      JobView job = own.job();
      double size = inTasks.applyAsDouble(job);
      double travel =
          Time.toSeconds(hop + context.moveTime(own, neighbour) + proximity.timeTo(job.home()));
      utility +=
          copies
              * Diffusion.utility(
                  centre,
                  there,
                  tasks + size * (copies - 1) / 2,
                  size,
                  Time.toSeconds(job.estimate()),
                  settings.costWeight() * travel);
      tasks += copies * size;
    }
    if (utility <= 0) {
      return;
    }
    if (!accepted) {
      role.refusedBy(neighbour, utility);
      return;
    }
    context.send(
        neighbour, new Transfer(utility, leaving.stream().map(JobView::home).distinct().toList()));
    for (JobView job : leaving) {
      if (context.explaining()) {
        context.note(
            String.format(
                Locale.ROOT,
                "%.0f tasks here and %.0f there: sending %.0f has a utility of %.1f s",
                centre.tasks(),
                there.tasks(),
                tasks,
                utility));
      }
      context.move(job.serial(), context.self(), neighbour);
    }
    inTransit.add(neighbour, tasks);
    role.exchanged(utility);
    context.count("exchanges", 1);
    sent.addAll(leaving);
  }

  /**
   * The oldest batch jobs without cores of their own that can go to a neighbour, up to its share
   * and {@code most} in number. A time-shared site's jobs all share theirs.
   */
  private List<SiteJob> waitingJobs(
      int neighbour, int share, int most, ToDoubleFunction<JobView> inTasks, Set<JobView> sent) {
    boolean shared = context.site().queue() == QueueDiscipline.TIME_SHARED;
    List<SiteJob> waiting = new ArrayList<>();
    double[] tasks = {0};
    double[] transfers = {0};
    int[] tooHeavy = {0};
    context.visitMovableJobs(
        own -> {
          JobView job = own.job();
          if (waiting.size() == most
              || job.call()
              || (own.running() && !shared)
              || tasks[0] + inTasks.applyAsDouble(job) > share
              || !context.eligible(job, neighbour)) {
            return false;
          }
          double transfer = DataCost.transferShare(context, own, neighbour);
          if (transfers[0] + transfer >= 1) {
            return ++tooHeavy[0] < DataCost.MAX_PASSED_OVER;
          }
          if (!sent.contains(job)) {
            waiting.add(own);
            tasks[0] += inTasks.applyAsDouble(job);
            transfers[0] += transfer;
          }
          return true;
        });
    return waiting;
  }

  private double coresPerGpu() {
    Site site = context.site();
    return site.gpus() == 0 ? 0 : (double) site.cores() / site.gpus();
  }

  private SiteLoad loadOf(int index, double tasks) {
    Site site = context.federation().site(index);
    return new SiteLoad(tasks, site.cores() * site.effectiveSpeed());
  }
}
