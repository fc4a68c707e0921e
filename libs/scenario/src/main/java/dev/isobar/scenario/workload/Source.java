package dev.isobar.scenario.workload;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.JobOptions;
import dev.isobar.core.model.Seeds;
import dev.isobar.scenario.JobStream;
import dev.isobar.scenario.WorkloadNotes;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** One entry of a scenario's workload. */
public interface Source {
  /**
   * One reading of one source.
   *
   * @param index the source's position, which gives it random numbers of its own
   * @param prefix put before each id, to keep it apart from those of other sources
   * @param presumed lets a trace be read without checking its order first; null to check it
   */
  record Pass(
      long seed,
      int index,
      String prefix,
      @Nullable PresumedOrder presumed,
      WorkloadNotes.Builder notes) {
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

  JobStream open(Pass pass);

  boolean variesWithSeed();

  /** The date in its file of a model time, if it has dates. */
  default Optional<String> dateAt(long time) {
    return Optional.empty();
  }
}
