package dev.isobar.scenario.trace;

import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.Job;
import dev.isobar.core.workflow.DependencyOrder;
import dev.isobar.scenario.workload.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads a trace of any format as the one workflow that a generator repeats. */
public final class WorkflowFile {
  private static final int MAX_TASKS = 2_000_000;

  /** Leaves room for the entry's name and the copy's number. */
  private static final int MAX_ID_LENGTH = Job.MAX_TEXT_LENGTH - 52;

  private WorkflowFile() {}

  /** Its jobs, each behind those that it waits for. */
  public static List<Job> read(Trace trace, Source.Pass run) {
    try (TracePass pass = trace.open(run.random("tasks"), run.notes())) {
      List<Job> tasks = new ArrayList<>();
      Set<String> ids = new HashSet<>();
      boolean placed = false;
      for (Entry entry = pass.next(); entry != null; entry = pass.next()) {
        String id = entry.id() == null ? Integer.toString(tasks.size() + 1) : entry.id();
        String problem =
            !ids.add(id)
                ? "the id '" + id + "' is taken by another job"
                : id.length() > MAX_ID_LENGTH
                    ? "the id '"
                        + id
                        + "' has over "
                        + MAX_ID_LENGTH
                        + " characters, which is too long to repeat"
                    : tasks.size() == MAX_TASKS
                        ? "a workflow that is repeated may have at most 2 million jobs"
                        : null;
        if (problem != null) {
          throw pass.rows().table.place(entry.line()).error(problem);
        }
        placed |= entry.time() != 0 || entry.origin() != null;
        tasks.add(entry.job().withId(id));
      }
      if (tasks.isEmpty()) {
        throw pass.rows().table.place(0).error("it has no jobs to repeat");
      }
      pass.describe(
          trace.format().name(), "; each arrival is a copy of its " + tasks.size() + " jobs");
      if (placed) {
        pass.rows()
            .assume(
                "its own arrivals and origins are not used, since a copy arrives as one workflow");
      }
      try {
        return DependencyOrder.sorted(tasks);
      } catch (InvalidField e) {
        throw pass.rows().table.place(0).error(String.valueOf(e.getMessage()));
      }
    }
  }
}
