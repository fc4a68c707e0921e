package dev.isobar.policies.csp;

import dev.isobar.core.policy.PolicyContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The migration manager: gathers a window's traffic, finds the jobs, solves, and orders moves. */
final class Manager {
  /**
   * It waits for traffic reports for one of this many parts of a window, beyond the network's
   * delay.
   */
  private static final int GATHERING_PARTS = 20;

  /** The same for a site that does not answer a survey. */
  private static final int ANSWERING_PARTS = 4;

  private final PolicyContext context;
  private final CspMigration.Settings settings;
  private final Map<Integer, Protocol.Traffic> traffic = new TreeMap<>();
  private final Map<Integer, Protocol.Census> censuses = new TreeMap<>();
  private final Set<Integer> silent = new HashSet<>();
  private List<Protocol.Flow> flows = List.of();
  private long survey;
  private boolean deciding;

  /**
   * The last problem in which nothing was worth moving. While nothing changes, it need not be
   * solved again.
   */
  private @Nullable Problem settled;

  Manager(PolicyContext context, CspMigration.Settings settings) {
    this.context = context;
    this.settings = settings;
  }

  void hear(int site, Protocol.Traffic report) {
    traffic.put(site, report);
    if (!deciding) {
      deciding = true;
      context.after(
          context.federation().network().longestDelay() + settings.window() / GATHERING_PARTS,
          this::survey);
    }
  }

  void hear(int site, Protocol.Census census) {
    if (census.number() == survey && silent.remove(site)) {
      censuses.put(site, census);
      if (silent.isEmpty()) {
        decide();
      }
    }
  }

  private void survey() {
    flows = traffic.values().stream().flatMap(report -> report.flows().stream()).toList();
    traffic.clear();
    censuses.clear();
    Protocol.Survey question =
        new Protocol.Survey(
            ++survey,
            flows.stream()
                .flatMap(flow -> Stream.of(flow.from(), flow.to()))
                .collect(Collectors.toSet()));
    for (int site = 0; site < context.sites(); site++) {
      if (site == context.self() || context.inService(site)) {
        silent.add(site);
        context.send(site, question);
      }
    }
    context.after(
        2 * context.federation().network().longestDelay() + settings.window() / ANSWERING_PARTS,
        () -> {
          if (survey == question.number() && !silent.isEmpty()) {
            silent.clear();
            decide();
          }
        });
  }

  private void decide() {
    deciding = false;
    List<Protocol.RunningJob> jobs =
        censuses.values().stream().flatMap(census -> census.jobs().stream()).toList();
    Problem problem = problem(jobs);
    CrossingMessages crossing = new CrossingMessages(problem);
    Placement before = new Placement(problem);
    context.count(
        "jobMessages", problem.talks().stream().mapToDouble(Problem.Talk::messages).sum());
    context.count("jobMessagesBetweenSites", crossing.total(before));
    if (problem.equals(settled) || (crossing.total(before) == 0 && settings.balance() == 0)) {
      return;
    }
    Placement after =
        Search.solve(
            problem, costTerms(crossing), settings.effort(), settings.steps(), context.random());
    context.count("searches", 1);
    String reason =
        context.explaining()
            ? String.format(
                Locale.ROOT,
                "part of a plan that takes messages between sites from %.0f to %.0f a window",
                crossing.total(before),
                crossing.total(after))
            : "";
    settled = problem;
    for (int task = 0; task < jobs.size(); task++) {
      if (after.site(task) != before.site(task)) {
        // All go at once. A job that reaches a full site queues there until the other has left.
        context.send(after.site(task), new Protocol.Watch());
        context.note(reason);
        context.move(jobs.get(task).serial(), before.site(task), after.site(task));
        settled = null;
      }
    }
  }

  /** A new kind of cost is one more class in this list. */
  private List<CostTerm> costTerms(CrossingMessages crossing) {
    List<CostTerm> terms = new ArrayList<>(List.of(crossing, new MoveCost(settings.moveCost())));
    if (settings.balance() > 0) {
      terms.add(new UnevenLoad(settings.balance()));
    }
    return terms;
  }

  private Problem problem(List<Protocol.RunningJob> jobs) {
    List<Problem.Task> tasks = new ArrayList<>();
    List<Problem.Machine> machines = new ArrayList<>();
    for (int site = 0; site < context.sites(); site++) {
      long capacity = context.federation().site(site).capacity();
      Protocol.Census census = censuses.get(site);
      // A site that did not answer takes no jobs.
      machines.add(new Problem.Machine(capacity, census == null ? capacity : census.demand()));
      for (Protocol.RunningJob job :
          census == null ? List.<Protocol.RunningJob>of() : census.jobs()) {
        tasks.add(new Problem.Task(site, job.cores(), !job.movable(), Set.copyOf(job.barred())));
      }
    }
    Map<String, Integer> byId = new HashMap<>();
    for (int task = 0; task < jobs.size(); task++) {
      byId.put(jobs.get(task).id(), task);
    }
    List<Problem.Talk> talks = new ArrayList<>();
    for (Protocol.Flow flow : flows) {
      Integer from = byId.get(flow.from());
      Integer to = byId.get(flow.to());
      if (from != null && to != null && !from.equals(to) && flow.messages() > 0) {
        talks.add(new Problem.Talk(from, to, flow.messages()));
      }
    }
    return new Problem(machines, tasks, talks);
  }
}
