package dev.isobar.core.workflow;

import dev.isobar.core.model.After;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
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
    Object2IntOpenHashMap<String> positions = new Object2IntOpenHashMap<>(jobs.size());
    positions.defaultReturnValue(-1);
    for (int position = 0; position < jobs.size(); position++) {
      positions.put(jobs.get(position).id(), position);
    }
    List<Job> sorted = new ArrayList<>(jobs.size());
    // For a job on the path: 1 more than the number of its parents that have been visited.
    int[] visits = new int[jobs.size()];
    IntArrayList path = new IntArrayList();
    for (int first = 0; first < jobs.size(); first++) {
      if (visits[first] == UNSEEN) {
        visits[first] = 1;
        path.push(first);
      }
      while (!path.isEmpty()) {
        int current = path.topInt();
        Job job = jobs.get(current);
        After parents = job.options().parents();
        if (visits[current] > parents.size()) {
          visits[path.popInt()] = PLACED;
          sorted.add(job);
          continue;
        }
        String id = parents.id(visits[current]++ - 1);
        int parent = positions.getInt(id);
        if (parent < 0) {
          if (!elsewhere.test(id)) {
            throw unknown(job.id(), id);
          }
        } else if (visits[parent] == UNSEEN) {
          visits[parent] = 1;
          path.push(parent);
        } else if (visits[parent] != PLACED) {
          throw cycle(jobs, path.subList(path.indexOf(parent), path.size()));
        }
      }
    }
    return sorted;
  }

  public static InvalidField unknown(String job, String parent) {
    return new InvalidField(
        "after", "of job '" + job + "' names '" + parent + "', and no job has that id");
  }

  private static InvalidField cycle(List<Job> jobs, List<Integer> cycle) {
    List<String> names = new ArrayList<>();
    cycle.stream().limit(MAX_NAMED).forEach(at -> names.add("'" + jobs.get(at).id() + "'"));
    if (cycle.size() > MAX_NAMED) {
      names.add(cycle.size() - MAX_NAMED + " more");
    }
    names.add(names.get(0));
    return new InvalidField("after", "forms a cycle: " + String.join(" after ", names));
  }
}
