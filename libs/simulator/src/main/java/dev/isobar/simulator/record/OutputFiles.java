package dev.isobar.simulator.record;

import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Keeps a run's files from replacing its inputs, or each other. */
public final class OutputFiles {
  private OutputFiles() {}

  public static void requireNotAnInput(String option, @Nullable Path output, ScenarioFile file) {
    if (output == null || !Files.exists(output)) {
      return;
    }
    try {
      for (Path input : file.inputs()) {
        if (Files.exists(input) && Files.isSameFile(input, output)) {
          throw new BadInput(option + " would overwrite " + output + ", which the scenario reads");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void requireDistinct(@Nullable Path jobs, @Nullable Path decisions) {
    if (jobs != null
        && decisions != null
        && jobs.toAbsolutePath().normalize().equals(decisions.toAbsolutePath().normalize())) {
      throw new BadInput(
          "--jobs and --decisions both name " + jobs + ": give each a file of its own");
    }
  }
}
