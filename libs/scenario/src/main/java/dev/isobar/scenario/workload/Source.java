package dev.isobar.scenario.workload;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Seeds;
import dev.isobar.scenario.JobStream;
import org.apache.commons.rng.UniformRandomProvider;

/** One entry of a scenario's workload. */
public interface Source {
  /**
   * One reading of one source.
   *
   * @param index the source's position, which gives it random numbers of its own
   * @param prefix put before each id, to keep it apart from those of other sources
   * @param trusting whether a trace may be taken to be in order, until {@link Disorder} shows not
   */
  record Pass(long seed, int index, String prefix, boolean trusting, Notebook notebook) {
    public UniformRandomProvider random(String purpose) {
      return Seeds.stream(seed, "workload " + purpose, index);
    }

    /** {@code rest} goes on from the path of this source's {@code generate}. */
    BadInput generatorError(String rest) {
      return new BadInput("workload." + index + ".generate" + rest);
    }

    public String id(String own) {
      return prefix.isEmpty() ? own : prefix + own;
    }

    /** The same options, with {@code talksTo} naming jobs of this source by their full ids. */
    public JobOptions options(JobOptions own) {
      return own.withPeersPrefixed(prefix);
    }
  }

  /** Abandons a trusting pass over a trace whose times or ids do not keep rising. */
  final class Disorder extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  JobStream open(Pass pass);

  boolean variesWithSeed();
}
