package dev.isobar.study.size;

import dev.isobar.core.model.Job;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import dev.isobar.study.ParallelRuns;
import dev.isobar.text.NumberFormats;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Which jobs are simulated to check a sizing, how often at most, and which hours count. */
sealed interface SizingSample {
  /** What {@link #period} gives for the hours of steady traffic. */
  long POOLED = -1;

  /** What {@link #period} gives for an hour that is not judged. */
  long IGNORED = -2;

  Workload workload();

  int maxRuns();

  long jobsPerRun();

  /** The period under which an hour's calls are judged: as a rule, the hour itself. */
  long period(long hour);

  String method();

  /**
   * The whole workload.
   *
   * @param steady hours that are offered the same traffic, or null
   */
  record AllHours(Workload workload, int maxRuns, long jobsPerRun, @Nullable Span steady)
      implements SizingSample {
    @Override
    public long period(long hour) {
      return steady != null && steady.contains(hour * Time.HOUR) ? POOLED : hour;
    }

    @Override
    public String method() {
      return steady == null
          ? "Each hour is judged on its calls in up to "
              + NumberFormats.count(maxRuns)
              + " runs together."
          : "The traffic is steady, so its whole hours are judged together, over up to "
              + NumberFormats.count(maxRuns)
              + " runs. Single hours scatter around that figure.";
    }
  }

  /** Only the jobs of some hours and those that lead into them, kept in memory for each seed. */
  record BusyHours(NavigableSet<Long> hours, long firstSeed, List<List<Job>> jobs)
      implements SizingSample {
    private static final long LEAD_IN = 30 * Time.MINUTE;

    static BusyHours of(Scenario scenario, Set<Long> hours, int runs) {
      NavigableSet<Long> sorted = new TreeSet<>(hours);
      List<Long> seeds = LongStream.range(0, runs).mapToObj(run -> scenario.seed() + run).toList();
      return new BusyHours(
          sorted,
          scenario.seed(),
          ParallelRuns.map(seeds, seed -> cut(scenario.workload(), seed, sorted)));
    }

    private static List<Job> cut(Workload whole, long seed, NavigableSet<Long> hours) {
      List<Job> kept = new ArrayList<>();
      try (JobStream jobs = whole.open(seed)) {
        for (Job job = jobs.next(); job != null; job = jobs.next()) {
          Long next = hours.ceiling(job.arrival() / Time.HOUR);
          if (next == null) {
            break;
          }
          if (job.arrival() + Math.max(LEAD_IN, job.duration()) >= next * Time.HOUR) {
            kept.add(job);
          }
        }
      }
      return kept;
    }

    @Override
    public Workload workload() {
      return seed -> JobStream.of(jobs.get((int) (seed - firstSeed)));
    }

    @Override
    public int maxRuns() {
      return jobs.size();
    }

    @Override
    public long jobsPerRun() {
      return jobs.get(0).size();
    }

    @Override
    public long period(long hour) {
      return hours.contains(hour) ? hour : IGNORED;
    }

    @Override
    public String method() {
      return "The %s hardest hours are judged, each on its calls in up to %s runs together. A run of the"
              .formatted(hours.size(), maxRuns())
          + " whole workload found none that is harder.";
    }
  }
}
