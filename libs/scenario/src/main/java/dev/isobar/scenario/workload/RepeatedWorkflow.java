package dev.isobar.scenario.workload;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.After;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Workflow;
import dev.isobar.scenario.JobStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A copy of one workflow at each arrival of a generator. A copy's tasks arrive together, and have
 * one home.
 *
 * @param arrivals makes one job for each copy, which gives it its time, its home and its id
 * @param tasks reads the workflow, with each task behind those that it waits for
 */
public record RepeatedWorkflow(Generator arrivals, Function<Source.Pass, List<Job>> tasks)
    implements Source {

  @Override
  public JobStream open(Pass pass) {
    return new Copies(tasks.apply(pass), arrivals.open(pass));
  }

  @Override
  public boolean variesWithSeed() {
    return arrivals.variesWithSeed();
  }

  private static final class Copies implements JobStream {
    private final List<Job> tasks;
    private final JobStream arrivals;

    /** For each task, the positions of those that it waits for. */
    private final int[][] parents;

    /** Of the present copy. Sharing them with the tasks that name them saves memory. */
    private final String[] ids;

    private @Nullable Job copy;
    private @Nullable Workflow workflow;
    private int position;

    Copies(List<Job> tasks, JobStream arrivals) {
      this.tasks = tasks;
      this.arrivals = arrivals;
      ids = new String[tasks.size()];
      parents = new int[tasks.size()][];
      Map<String, Integer> positions = new HashMap<>();
      for (int index = 0; index < tasks.size(); index++) {
        After after = tasks.get(index).options().parents();
        parents[index] =
            IntStream.range(0, after.size())
                .mapToObj(after::id)
                .mapToInt(id -> requireNonNull(positions.get(id)))
                .toArray();
        positions.put(tasks.get(index).id(), index);
      }
    }

    @Override
    public @Nullable Job next() {
      if (position == 0) {
        copy = arrivals.next();
        workflow = copy == null ? null : new Workflow(copy.id(), tasks.size());
      }
      if (copy == null) {
        return null;
      }
      Job task = tasks.get(position);
      int[] own = parents[position];
      String prefix = copy.id();
      ids[position] = prefix + "." + task.id();
      JobOptions written = task.options();
      JobOptions.Builder options =
          (written.talksTo().isEmpty() ? written : written.withPeersPrefixed(prefix + "."))
              .toBuilder()
                  .workflow(workflow)
                  .after(written.parents().renamed(index -> ids[own[index]]));
      Job job =
          new Job(
              ids[position],
              task.kind(),
              copy.arrival(),
              task.duration(),
              task.cores(),
              copy.origin(),
              task.estimate(),
              task.patience(),
              task.group(),
              options.build());
      position = (position + 1) % tasks.size();
      return job;
    }

    @Override
    public double progress() {
      return arrivals.progress();
    }
  }
}
