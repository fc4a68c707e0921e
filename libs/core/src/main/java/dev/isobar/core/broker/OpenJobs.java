package dev.isobar.core.broker;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Overflow;
import dev.isobar.core.model.Time;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The unfinished jobs by what they are doing, wherever they are held. Each counts as running,
 * waiting or interrupted.
 *
 * @param running at sites and on external clouds
 * @param calls those of the running jobs that are calls
 * @param waiting have never started
 * @param interrupted have started, and now wait again or were lost when their node restarted
 */
public record OpenJobs(
    long running, long calls, long waiting, long interrupted, List<OnCloud> clouds) {

  /** The jobs that run on one external cloud, and what they draw. */
  public record OnCloud(String name, long running, double watts) {}

  /** Takes time in proportion to the open jobs. Those in the backlog have never started. */
  public static OpenJobs count(BrokerState state, long backlog) {
    Federation federation = state.federation;
    long[] runningAt = new long[federation.places()];
    double[] wattsAt = new double[federation.places()];
    long running = 0;
    long calls = 0;
    long waiting = backlog;
    long interrupted = 0;
    for (JobRecord job : state.open.entries()) {
      if (job.runs()) {
        running++;
        calls += job.isCall() ? 1 : 0;
      } else if (job.progress().started()) {
        interrupted++;
      } else {
        waiting++;
      }
      if (job.phase() == JobPhase.ON_CLOUD) {
        Overflow.Cloud cloud = federation.cloud(job.site());
        runningAt[job.site()]++;
        wattsAt[job.site()] += cloud.joules(job.job(), Time.SECOND);
      }
    }
    List<OnCloud> clouds =
        IntStream.range(federation.size(), federation.places())
            .mapToObj(at -> new OnCloud(federation.placeName(at), runningAt[at], wattsAt[at]))
            .toList();
    return new OpenJobs(running, calls, waiting, interrupted, clouds);
  }
}
