package dev.isobar.simulator.run;

import dev.isobar.core.model.Job;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.Scenario;
import dev.isobar.scenario.Workload;
import dev.isobar.scenario.WorkloadNotes;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Ends work whose thread is interrupted. The thread stays interrupted. */
public final class Interruption {
  private Interruption() {}

  /** Throws {@link CancellationException} if this thread is interrupted. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
  }

  /** The same scenario, with a {@link #check} before each job that is read. */
  public static Scenario checked(Scenario scenario) {
    return scenario.withWorkload(new CheckedWorkload(scenario.workload()));
  }

  private record CheckedWorkload(Workload source) implements Workload {
    @Override
    public JobStream open(long seed) {
      return new CheckedJobs(source.open(seed));
    }

    @Override
    public WorkloadNotes notes() {
      return source.notes();
    }

    @Override
    public boolean variesWithSeed() {
      return source.variesWithSeed();
    }
  }

  private record CheckedJobs(JobStream source) implements JobStream {
    @Override
    public @Nullable Job next() {
      check();
      return source.next();
    }

    @Override
    public double progress() {
      return source.progress();
    }

    @Override
    public void close() {
      source.close();
    }
  }
}
