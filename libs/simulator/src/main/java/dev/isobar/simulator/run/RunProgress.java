package dev.isobar.simulator.run;

import dev.isobar.text.NumberFormats;

/** How far a simulation, a study or a sizing has come. */
public sealed interface RunProgress {
  double UNKNOWN = -1;

  /** The share of the work that is done, from 0 to 1, or {@link #UNKNOWN}. */
  default double share() {
    return UNKNOWN;
  }

  /** A few words for a person, such as "3 of 10 runs". */
  String text();

  /** A simulation has read so many jobs. */
  record Jobs(long count, double share) implements RunProgress {
    @Override
    public String text() {
      return NumberFormats.count(count) + " jobs";
    }
  }

  /** A study has finished {@code done} of the runs that it had left to make. */
  record Runs(int done, int total) implements RunProgress {
    @Override
    public double share() {
      return (double) done / total;
    }

    @Override
    public String text() {
      return done + " of " + total + " runs";
    }
  }

  /** A study found runs that were saved earlier, and does not repeat them. */
  record Resumed(int done, int remaining) implements RunProgress {
    @Override
    public String text() {
      return "Resuming: %s runs are done, and %s remain.".formatted(done, remaining);
    }
  }

  /** Work whose length is not known ahead has reached this step. */
  record Step(String text) implements RunProgress {}
}
