package dev.isobar.policies.csp;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/** A site for every task of a problem. At first each task is where it runs now. */
final class Placement {
  private final Problem problem;
  private final int[] sites;
  private final long[] demand;
  private final IntArrayList[] tasksOn;

  Placement(Problem problem) {
    this.problem = problem;
    this.sites = problem.tasks().stream().mapToInt(Problem.Task::start).toArray();
    this.demand = problem.machines().stream().mapToLong(Problem.Machine::demand).toArray();
    this.tasksOn = new IntArrayList[demand.length];
    Arrays.setAll(tasksOn, site -> new IntArrayList());
    for (int task = 0; task < sites.length; task++) {
      tasksOn[sites[task]].add(task);
    }
  }

  Problem problem() {
    return problem;
  }

  Problem.Task task(int task) {
    return problem.tasks().get(task);
  }

  int site(int task) {
    return sites[task];
  }

  int[] sites() {
    return sites.clone();
  }

  long demand(int site) {
    return demand[site];
  }

  long capacity(int site) {
    return problem.machines().get(site).capacity();
  }

  IntList tasksOn(int site) {
    return tasksOn[site];
  }

  void move(int task, int to) {
    int from = sites[task];
    demand[from] -= task(task).cores();
    demand[to] += task(task).cores();
    tasksOn[from].rem(task);
    tasksOn[to].add(task);
    sites[task] = to;
  }
}
