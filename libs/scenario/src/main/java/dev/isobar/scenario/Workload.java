package dev.isobar.scenario;

import dev.isobar.core.model.Job;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The jobs of a scenario. It can be opened any number of times, from any thread. */
@FunctionalInterface
public interface Workload {
  /**
   * The jobs in order of arrival. The same seed gives the same jobs. The first call reads a trace
   * through once to learn its order, which {@link #play} avoids.
   */
  JobStream open(long seed);

  /**
   * Gives {@code run} this workload in a form that reads a sorted trace only once. At a row that is
   * out of order its stream ends early; that result is discarded, and {@code run} is called again
   * with the trace put in order. So {@code run} must start afresh each time.
   */
  default <T> T play(Function<Workload, T> run) {
    return run.apply(this);
  }

  /** What a user should know of these jobs. Valid once a stream has been read to its end. */
  default WorkloadNotes notes() {
    return WorkloadNotes.NONE;
  }

  /** False if every seed gives the same jobs, as a plain trace does. */
  default boolean variesWithSeed() {
    return true;
  }

  /** The date of a model time, if its traces have dates and agree on it. */
  default Optional<String> dateAt(long time) {
    return Optional.empty();
  }

  /** These jobs, which must be in order of arrival. */
  static Workload of(List<Job> jobs) {
    List<Job> linked = LinkedJobs.all(jobs, warning -> {});
    return seed -> JobStream.of(linked);
  }
}
