package dev.isobar.core.workflow;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.JobKind;
import dev.isobar.core.model.Time;
import java.util.List;

/** The longest chain of jobs, each run at one speed with no wait, which no schedule can beat. */
public final class CriticalPath {
  private CriticalPath() {}

  /** What one job adds to a chain. A call of unknown length adds nothing. */
  public static long shortestRun(Job job, double speed) {
    if (job.kind() == JobKind.VOIP) {
      return job.openEnded() ? 0 : job.duration();
    }
    return Math.round(job.duration() / speed);
  }

  /** Of a whole workflow, in any order. */
  public static long of(List<Job> jobs, double speed) {
    JobGraph graph = new JobGraph(jobs);
    long[] paths = new long[graph.size()];
    long longest = 0;
    for (int position : DependencyOrder.positions(graph)) {
      for (int index = 0; index < graph.parentCount(position); index++) {
        int parent = graph.parent(position, index);
        paths[position] = Math.max(paths[position], parent == JobGraph.OUTSIDE ? 0 : paths[parent]);
      }
      paths[position] = Time.plus(paths[position], shortestRun(graph.job(position), speed));
      longest = Math.max(longest, paths[position]);
    }
    return longest;
  }
}
