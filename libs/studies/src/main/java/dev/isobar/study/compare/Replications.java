package dev.isobar.study.compare;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Job;
import dev.isobar.core.model.Site;
import dev.isobar.core.model.Span;
import dev.isobar.core.model.Time;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import org.jspecify.annotations.Nullable;

/**
 * The several workloads that one scenario stands for. Each has the next seed. Since seeds do not
 * vary a fixed trace, each replication of one also measures the next of equal windows. It still
 * plays the whole trace, so that a window inherits its queues, faults and time of day.
 *
 * @param windowed the time that is cut into windows; null to measure all of it each time
 * @param busyUntil about the earliest that the first run can end
 * @param fingerprint of what may have come from other files: the sites, and the first seed's jobs
 */
record Replications(
    Scenario scenario, int count, @Nullable Span windowed, long busyUntil, String fingerprint) {
  /** Reads the workload through once. */
  static Replications of(Scenario scenario, int count, boolean wholeTrace) {
    Span measure = scenario.federation().rules().measure();
    Fingerprint fingerprint = new Fingerprint();
    scenario.federation().sites().forEach(fingerprint::add);
    long measured = 0;
    double durations = 0;
    long first = Time.NEVER;
    long last = 0;
    try (JobStream jobs = scenario.workload().open(scenario.seed())) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        fingerprint.addJob(job);
        if (measure.contains(job.arrival())) {
          measured++;
          durations += (double) job.duration();
          first = Math.min(first, job.arrival());
          last = job.arrival();
        }
      }
    }
    // A window shorter than a job would meter little of the work that arrives in it.
    boolean cut =
        !wholeTrace
            && !scenario.workload().variesWithSeed()
            && count > 1
            && measured >= count
            && (double) (last - first) / count >= Math.max(1, durations / measured);
    double fastest =
        scenario.federation().sites().stream().mapToDouble(Site::speed).reduce(1, Math::max);
    long busyUntil = measure.clamp(last + (long) (durations / Math.max(1, measured) / fastest));
    return new Replications(
        scenario, count, cut ? new Span(first, last + 1) : null, busyUntil, fingerprint.hex());
  }

  Scenario get(int index) {
    Scenario seeded = scenario.withSeed(scenario.seed() + index);
    if (windowed == null) {
      return seeded;
    }
    Federation federation = scenario.federation();
    Span window = new Span(edge(windowed, index), edge(windowed, index + 1));
    return seeded.withFederation(
        new Federation(
            federation.sites(), federation.network(), federation.rules().withMeasure(window)));
  }

  /** When the last of the replications stops measuring, which may be {@link Time#NEVER}. */
  long horizon() {
    return (windowed != null ? windowed : scenario.federation().rules().measure()).to();
  }

  /** What a reader must know of how the runs were repeated and metered. */
  String method() {
    if (windowed != null) {
      return "Seeds do not vary a fixed trace, so each run plays all of it and measures one of "
          + count
          + " equal windows, from the first arrival to the last. Figures are those of one window,"
          + " except messages."
          + " Neighbouring windows share their queues, so intervals are approximate.";
    }
    String span =
        scenario.federation().rules().measure().to() == Time.NEVER
            ? "On each workload, all policies are metered until the slowest has ended its last job."
            : "All policies are metered over the scenario's measured span.";
    if (count == 1) {
      return span + " One run gives no interval: use --seeds 5 or more.";
    }
    return scenario.workload().variesWithSeed()
        ? span
        : span
            + " Every run measures the same fixed jobs, so intervals show only the policies' own"
            + " chance, and nothing of other workloads.";
  }

  private long edge(Span whole, int index) {
    long length = whole.to() - whole.from();
    return whole.from() + length / count * index + length % count * index / count;
  }
}
