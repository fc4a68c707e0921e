package dev.isobar.core.workflow;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Puts jobs behind those that they name in {@code after}, and otherwise keeps their order. It takes
 * time in proportion to the jobs and dependencies, and does not recurse.
 */
public final class DependencyOrder {
  private static final int MAX_NAMED = 10;
  private static final int UNSEEN = 0;
  private static final int PLACED = -1;

  private DependencyOrder() {}

  /** Throws {@link InvalidField}, with the ids, for a cycle or for an id that none of them has. */
  public static List<Job> sorted(List<Job> jobs) {
    return sorted(jobs, id -> false);
  }

  /** The same, for jobs that may also name those that are known {@code elsewhere}. */
  public static List<Job> sorted(List<Job> jobs, Predicate<String> elsewhere) {
    JobGraph graph = new JobGraph(jobs);
    for (int position = 0; position < graph.size(); position++) {
      for (int index = 0; index < graph.parentCount(position); index++) {
        String id = graph.job(position).options().parents().id(index);
        if (graph.parent(position, index) == JobGraph.OUTSIDE && !elsewhere.test(id)) {
          throw unknown(graph.job(position).id(), id);
        }
      }
    }
    return Arrays.stream(positions(graph)).mapToObj(graph::job).toList();
  }

  /** The graph's positions in that order. Throws {@link InvalidField} for a cycle. */
  public static int[] positions(JobGraph graph) {
    int[] sorted = new int[graph.size()];
    int placed = 0;
    // For a job on the path: 1 more than the number of its parents that have been visited.
    int[] visits = new int[graph.size()];
    IntArrayList path = new IntArrayList();
    for (int first = 0; first < graph.size(); first++) {
      if (visits[first] == UNSEEN) {
        visits[first] = 1;
        path.push(first);
      }
      while (!path.isEmpty()) {
        int current = path.topInt();
        if (visits[current] > graph.parentCount(current)) {
          visits[path.popInt()] = PLACED;
          sorted[placed++] = current;
          continue;
        }
        int parent = graph.parent(current, visits[current]++ - 1);
        if (parent == JobGraph.OUTSIDE || visits[parent] == PLACED) {
          continue;
        }
        if (visits[parent] != UNSEEN) {
          throw cycle(graph, path.subList(path.indexOf(parent), path.size()));
        }
        visits[parent] = 1;
        path.push(parent);
      }
    }
    return sorted;
  }

  public static InvalidField unknown(String job, String parent) {
    return new InvalidField(
        "after", "of job '" + job + "' names '" + parent + "', and no job has that id");
  }

  private static InvalidField cycle(JobGraph graph, List<Integer> cycle) {
    List<String> names = new ArrayList<>();
    cycle.stream().limit(MAX_NAMED).forEach(at -> names.add("'" + graph.job(at).id() + "'"));
    if (cycle.size() > MAX_NAMED) {
      names.add(cycle.size() - MAX_NAMED + " more");
    }
    names.add(names.get(0));
    return new InvalidField("after", "forms a cycle: " + String.join(" after ", names));
  }
}
