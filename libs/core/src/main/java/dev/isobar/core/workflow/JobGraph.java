package dev.isobar.core.workflow;

import dev.isobar.core.model.After;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Workflow;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Some jobs, with the ids in their {@code after} turned into positions in the list. */
public final class JobGraph {
  /** The position of a parent that is not in the list. */
  public static final int OUTSIDE = -1;

  private final List<Job> jobs;

  /** The parents of the job at position p are from {@code starts[p]} up to the next start. */
  private final int[] starts;

  private final int[] parents;

  public JobGraph(List<Job> jobs) {
    this.jobs = jobs;
    Object2IntOpenHashMap<String> positions = new Object2IntOpenHashMap<>(jobs.size());
    positions.defaultReturnValue(OUTSIDE);
    starts = new int[jobs.size() + 1];
    for (int position = 0; position < jobs.size(); position++) {
      Job job = jobs.get(position);
      positions.put(job.id(), position);
      starts[position + 1] = starts[position] + job.options().after().size();
    }
    parents = new int[starts[jobs.size()]];
    for (int position = 0; position < jobs.size(); position++) {
      After after = jobs.get(position).options().parents();
      for (int index = 0; index < after.size(); index++) {
        parents[starts[position] + index] = positions.getInt(after.id(index));
      }
    }
  }

  public int size() {
    return jobs.size();
  }

  public Job job(int position) {
    return jobs.get(position);
  }

  public int parentCount(int position) {
    return starts[position + 1] - starts[position];
  }

  /** The position of the job that one entry of a job's {@code after} names, or {@link #OUTSIDE}. */
  public int parent(int position, int index) {
    return parents[starts[position] + index];
  }

  /**
   * The name of each job's workflow, or null for a job of none. A job that states no name takes the
   * first that is stated among the jobs connected to it, else that of a parent outside the list,
   * else the id of the first of those jobs.
   *
   * @param outside the workflow that a parent outside the list passes on, if any
   */
  public @Nullable String[] workflowNames(Function<String, @Nullable String> outside) {
    int[] firsts = firstConnected();
    @Nullable String[] shared = new String[size()];
    for (int position = size() - 1; position >= 0; position--) {
      Workflow stated = job(position).options().workflow();
      if (stated != null) {
        shared[firsts[position]] = stated.name();
      }
    }
    for (int position = 0; position < size(); position++) {
      int first = firsts[position];
      for (int index = 0; shared[first] == null && index < parentCount(position); index++) {
        if (parent(position, index) == OUTSIDE) {
          shared[first] = outside.apply(job(position).options().parents().id(index));
        }
      }
    }
    for (int position = 0; position < size(); position++) {
      if (shared[firsts[position]] == null && parentCount(position) > 0) {
        shared[firsts[position]] = job(firsts[position]).id();
      }
    }
    @Nullable String[] names = new String[size()];
    for (int position = 0; position < size(); position++) {
      Workflow stated = job(position).options().workflow();
      names[position] = stated != null ? stated.name() : shared[firsts[position]];
    }
    return names;
  }

  /** For each job, the first of those that dependencies connect it to, by union and find. */
  private int[] firstConnected() {
    int[] firsts = new int[size()];
    Arrays.setAll(firsts, position -> position);
    for (int position = 0; position < size(); position++) {
      for (int index = 0; index < parentCount(position); index++) {
        if (parent(position, index) != OUTSIDE) {
          int own = find(firsts, position);
          int other = find(firsts, parent(position, index));
          firsts[Math.max(own, other)] = Math.min(own, other);
        }
      }
    }
    Arrays.setAll(firsts, position -> find(firsts, position));
    return firsts;
  }

  private static int find(int[] firsts, int position) {
    int at = position;
    while (firsts[at] != at) {
      firsts[at] = firsts[firsts[at]];
      at = firsts[at];
    }
    return at;
  }
}
