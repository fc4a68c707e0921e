package dev.isobar.scenario.trace;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Time;
import dev.isobar.core.model.Workflow;
import dev.isobar.core.workflow.DependencyOrder;
import dev.isobar.scenario.table.TimeColumn;
import dev.isobar.scenario.wfformat.WfInstance;
import dev.isobar.scenario.wfformat.WfTask;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** WfCommons' JSON. A file is one workflow, whose tasks all arrive at time 0. */
final class WfFormat implements TraceFormat {
  @Override
  public String name() {
    return "wfformat";
  }

  @Override
  public String description() {
    return "a workflow in the JSON of WfFormat";
  }

  @Override
  public boolean isTable() {
    return false;
  }

  @Override
  public boolean isDocument(Path file) {
    return WfInstance.isIn(file);
  }

  @Override
  public Function<TraceRows, TraceReader> readers(Supplier<TraceRows> scan) {
    try (TraceRows rows = scan.get()) {
      WfInstance instance = new WfInstance(rows.file.path());
      return pass -> new Tasks(pass, instance);
    }
  }

  private static final class Tasks implements TraceReader {
    private final TraceRows rows;
    private final Workflow workflow;
    private final Iterator<Job> rest;

    Tasks(TraceRows rows, WfInstance instance) {
      this.rows = rows;
      workflow = Workflow.named(instance.name());
      instance.notes().forEach(rows::assume);
      List<Job> jobs = new ArrayList<>();
      for (WfTask task : instance.tasks()) {
        try {
          jobs.add(job(task));
        } catch (InvalidField e) {
          throw error("task '" + task.id() + "': " + e.getMessage());
        }
      }
      try {
        rest = DependencyOrder.sorted(jobs).iterator();
      } catch (InvalidField cycle) {
        throw error(String.valueOf(cycle.getMessage()));
      }
    }

    private Job job(WfTask task) {
      Job.Builder job = rows.draft();
      Double seconds = task.seconds();
      if (seconds != null) {
        job.duration(seconds);
      } else {
        InvalidField.require(
            rows.template().duration() != null,
            "runtimeInSeconds",
            "is missing; to run such tasks, set a duration beside the trace");
      }
      if (task.cores() > 0) {
        job.cores(task.cores());
      }
      JobOptions.Builder options =
          rows.template().options().toBuilder().workflow(workflow).after(task.after());
      if (task.memory() > 0) {
        options.memory(task.memory());
      }
      if (task.data() > 0) {
        options.data(task.data());
      }
      return job.options(options.build()).build(task.id());
    }

    private BadInput error(String problem) {
      return rows.table.place(0).error(problem);
    }

    @Override
    public @Nullable Entry next() {
      if (!rest.hasNext()) {
        return null;
      }
      rows.countTask();
      Job job = rest.next();
      return new Entry(0, 0, job.id(), null, Time.UNSET, job);
    }

    @Override
    public @Nullable TimeColumn arrivals() {
      return null;
    }

    @Override
    public List<String> columns() {
      return List.of(
          "dependencies from parents and children", "megabytes from the files that tasks read");
    }
  }
}
