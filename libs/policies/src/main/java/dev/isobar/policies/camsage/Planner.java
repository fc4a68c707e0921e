package dev.isobar.policies.camsage;

import dev.isobar.core.model.Site;
import dev.isobar.core.policy.JobView;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.policies.selection.DataCost;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The paper's rational agent: it chooses between the network's guess and annealing. */
final class Planner {
  /** However many calls a site carries, batch jobs are taken to get this share of it. */
  private static final double MIN_BATCH_SHARE = 0.05;

  private final PolicyContext context;
  private final CamSage.Settings settings;
  private final Focus focus;
  private final Foreseer foreseer;

  Planner(PolicyContext context, CamSage.Settings settings, Focus focus) {
    this.context = context;
    this.settings = settings;
    this.focus = focus;
    this.foreseer = new Foreseer(settings.history(), context.random());
  }

  /** Places the jobs that the pool can start now, and returns the others. */
  List<JobView> placeInPool(List<JobView> jobs, String cause) {
    focus.expire(context.now());
    List<Integer> sites = new ArrayList<>();
    if (Nimbus.State.at(context.load(context.self())) != Nimbus.State.NULL) {
      sites.add(context.self());
    }
    sites.addAll(focus.pool());
    return place(jobs, sites, true, cause);
  }

  /** Places every job, though it must queue. */
  void queueAtPartners(List<JobView> jobs, String cause) {
    List<Integer> sites = new ArrayList<>(List.of(context.self()));
    sites.addAll(focus.partners());
    for (JobView job : place(jobs, sites, false, cause)) {
      note(cause, "no partner can run it, so the nearest site that can");
      context.place(job, context.self());
    }
  }

  private List<JobView> place(
      List<JobView> jobs, List<Integer> sites, boolean needRoom, String cause) {
    List<JobView> left = new ArrayList<>();
    List<JobView> batch = new ArrayList<>();
    for (JobView job : jobs) {
      if (!job.call()) {
        batch.add(job);
      } else if (!placeCall(job, sites, needRoom, cause)) {
        left.add(job);
      }
    }
    if (batch.isEmpty()) {
      return left;
    }
    batch.sort(Comparator.comparingDouble(JobView::work).reversed());
    List<Problem.Host> hosts = sites.stream().map(site -> host(site, needRoom)).toList();
    Problem all = problem(batch, sites, hosts);
    int[] greedy = all.greedy();
    List<JobView> fitting = new ArrayList<>();
    for (int job = 0; job < greedy.length; job++) {
      (greedy[job] == Problem.NOWHERE ? left : fitting).add(batch.get(job));
    }
    if (!fitting.isEmpty()) {
      Plan plan = plan(fitting.size() == batch.size() ? all : problem(fitting, sites, hosts));
      for (int job = 0; job < fitting.size(); job++) {
        note(cause, plan.reason());
        int site = sites.get(plan.hosts().getInt(job));
        context.place(fitting.get(job), DataCost.orNearInputs(context, fitting.get(job), site));
      }
    }
    return left;
  }

  /** A call has no work estimate. It stays here if it can, and else takes the emptiest site. */
  private boolean placeCall(JobView call, List<Integer> sites, boolean needRoom, String cause) {
    Optional<Integer> best =
        sites.stream()
            .filter(
                site -> context.eligible(call, site) && (!needRoom || context.hasRoom(call, site)))
            .min(
                Comparator.comparingDouble(
                    site -> needRoom && site == context.self() ? -1 : context.load(site)));
    best.ifPresent(
        site -> {
          note(cause, "a call stays at home if it can, and else takes the emptiest partner");
          context.place(call, site);
        });
    return best.isPresent();
  }

  private record Plan(IntList hosts, String reason) {
    Plan(int[] hosts, String reason) {
      this(IntArrayList.wrap(hosts), reason);
    }
  }

  private Plan plan(Problem problem) {
    int[] greedy = problem.greedy();
    if (problem.jobs() == 1 || problem.hosts() == 1) {
      return new Plan(greedy, "the least added energy in the pool");
    }
    if (foreseer.trained()) {
      context.count("networkAsked", 1);
      int[] guess = foreseer.predict(problem);
      if (Arrays.stream(guess).noneMatch(host -> host == Problem.NOWHERE)) {
        if (settings.audit()) {
          audit(problem, guess, greedy);
        }
        if (problem.energy(guess) <= (1 + settings.tolerance()) * problem.energy(greedy)) {
          context.count("networkUsed", 1);
          return new Plan(guess, "the network's guess, which was close enough to greedy's");
        }
      }
    }
    context.count("annealed", 1);
    int[] annealed = Annealing.solve(problem, greedy, context.random());
    foreseer.learn(problem, annealed);
    return new Plan(annealed, "annealing over the pool");
  }

  private void audit(Problem problem, int[] guess, int[] greedy) {
    double annealed = problem.energy(Annealing.solve(problem, greedy, context.random()));
    if (annealed > 0) {
      double excess = problem.energy(guess) / annealed - 1;
      context.count("audits", 1);
      context.count("auditExcessSum", excess);
      context.count("auditsWithinTolerance", excess <= settings.tolerance() ? 1 : 0);
    }
  }

  private Problem problem(List<JobView> jobs, List<Integer> sites, List<Problem.Host> hosts) {
    List<Problem.Task> tasks = new ArrayList<>(jobs.size());
    for (JobView job : jobs) {
      BitSet allowed = new BitSet(sites.size());
      for (int host = 0; host < sites.size(); host++) {
        allowed.set(host, context.eligible(job, sites.get(host)));
      }
      tasks.add(new Problem.Task(job.work(), job.cores(), allowed));
    }
    return new Problem(tasks, hosts);
  }

  private Problem.Host host(int index, boolean needRoom) {
    Site site = context.federation().site(index);
    double batchShare =
        Math.max(
            MIN_BATCH_SHARE, 1 - (double) context.report(index).callDemand() / site.capacity());
    return new Problem.Host(
        context.work(index),
        site.cores() * site.effectiveSpeed() * batchShare,
        needRoom ? site.capacity() - context.demand(index) : Long.MAX_VALUE);
  }

  private void note(String cause, String reason) {
    if (context.explaining()) {
      context.note(cause + reason);
    }
  }
}
