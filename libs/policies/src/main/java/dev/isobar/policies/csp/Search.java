package dev.isobar.policies.csp;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Simulated annealing within a budget of steps, so that a seed always gives the same answer. A step
 * sends a task, often with the partners beside it, to a partner's site or back to its start, and
 * pushes other tasks out if that site is full. Moving tasks only one at a time would have to break
 * up every group before it could join two.
 */
final class Search {
  /** Temperatures, as shares of the mean messages of a pair. */
  private static final double HOT = 0.35;

  private static final double COLD = 0.025;
  private static final int STAGES = 64;
  private static final int MAX_GROUP = 8;

  /** A small problem needs no more steps than this times its talking tasks squared. */
  private static final int SMALL_EFFORT = 1000;

  /** A gain below this is rounding, and moves nothing. */
  private static final double MIN_GAIN = 1e-6;

  private final Placement placement;
  private final CostTerm[] terms;
  private final Partners partners;
  private final UniformRandomProvider random;
  private final int[] talkers;
  private final int[] movable;

  /** The step being tried: pairs of a task and the site that it came from. */
  private final IntArrayList moves = new IntArrayList();

  private double rise;

  private Search(Problem problem, List<CostTerm> terms, UniformRandomProvider random) {
    this.placement = new Placement(problem);
    this.terms = terms.toArray(CostTerm[]::new);
    this.partners = new Partners(problem);
    this.random = random;
    this.movable =
        IntStream.range(0, problem.tasks().size())
            .filter(task -> !placement.task(task).pinned())
            .toArray();
    this.talkers = Arrays.stream(movable).filter(task -> partners.of(task).length > 0).toArray();
  }

  /**
   * The cheapest placement seen in {@code effort} steps a talking task, up to {@code mostSteps}.
   */
  static Placement solve(
      Problem problem,
      List<CostTerm> terms,
      int effort,
      int mostSteps,
      UniformRandomProvider random) {
    Search search = new Search(problem, terms, random);
    long talkers = search.talkers.length;
    int[] sites =
        search.run(Math.min(mostSteps, talkers * Math.min(effort, SMALL_EFFORT * talkers)));
    Placement best = new Placement(problem);
    for (int task = 0; task < sites.length; task++) {
      best.move(task, sites[task]);
    }
    return best;
  }

  private int[] run(long steps) {
    double scale =
        placement.problem().talks().stream()
            .mapToDouble(Problem.Talk::messages)
            .average()
            .orElse(0);
    int[] best = placement.sites();
    double aboveBest = 0;
    for (int stage = 0; stage <= STAGES; stage++) {
      // The last stage only descends, which takes back any move that gains nothing.
      double temperature =
          stage == STAGES ? 0 : scale * HOT * StrictMath.pow(COLD / HOT, (double) stage / STAGES);
      for (long step = 0; step < steps / (STAGES + 1); step++) {
        if (attempt() && accepted(temperature)) {
          aboveBest += rise;
          if (aboveBest < -MIN_GAIN) {
            aboveBest = 0;
            best = placement.sites();
          }
        } else {
          undo();
        }
      }
    }
    return best;
  }

  private boolean accepted(double temperature) {
    return rise <= 0
        || (rise < 10 * temperature && random.nextDouble() < StrictMath.exp(-rise / temperature));
  }

  /** Makes one random step, and returns whether it keeps the hard constraints. */
  private boolean attempt() {
    moves.clear();
    rise = 0;
    int kind = random.nextInt(16);
    int task = any(kind < 2 ? movable : talkers);
    int from = placement.site(task);
    int to =
        kind == 0
            ? random.nextInt(placement.problem().machines().size())
            : kind < 6 ? placement.task(task).start() : placement.site(any(partners.of(task)));
    if (to == from || !move(task, to)) {
      return false;
    }
    if (random.nextBoolean()) {
      bringPartners(from, to);
    }
    return makeRoom(to, from);
  }

  /** Also moves the partners that the tasks of this step have left behind. */
  private void bringPartners(int from, int to) {
    for (int next = 0; next < moves.size(); next += 2) {
      for (int partner : partners.of(moves.getInt(next))) {
        if (placement.site(partner) == from
            && moves.size() < 2 * MAX_GROUP
            && random.nextInt(8) > 0) {
          move(partner, to);
        }
      }
    }
  }

  /** Pushes tasks out of an overfull site, each to its start, a partner or the site just left. */
  private boolean makeRoom(int site, int vacated) {
    for (int tries = 0; overfull(site); tries++) {
      if (tries == MAX_GROUP || placement.tasksOn(site).isEmpty()) {
        return false;
      }
      IntList tasksOn = placement.tasksOn(site);
      int task = tasksOn.getInt(random.nextInt(tasksOn.size()));
      int to = placement.task(task).start();
      if ((to == site || random.nextBoolean()) && partners.of(task).length > 0) {
        to = placement.site(any(partners.of(task)));
      }
      if (to == site || !fits(task, to)) {
        to = vacated;
      }
      if (fits(task, to)) {
        move(task, to);
      }
    }
    return true;
  }

  private boolean overfull(int site) {
    return placement.demand(site) > placement.capacity(site);
  }

  private boolean fits(int task, int site) {
    return placement.demand(site) + placement.task(task).cores() <= placement.capacity(site);
  }

  private boolean move(int task, int to) {
    if (!placement.task(task).mayRunOn(to)) {
      return false;
    }
    for (CostTerm term : terms) {
      rise += term.change(placement, task, to);
    }
    moves.add(task);
    moves.add(placement.site(task));
    placement.move(task, to);
    return true;
  }

  private void undo() {
    for (int last = moves.size() - 2; last >= 0; last -= 2) {
      placement.move(moves.getInt(last), moves.getInt(last + 1));
    }
  }

  private int any(int[] tasks) {
    return tasks[random.nextInt(tasks.length)];
  }
}
