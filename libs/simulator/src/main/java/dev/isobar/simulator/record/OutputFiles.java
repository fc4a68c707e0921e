package dev.isobar.simulator.record;

import dev.isobar.core.model.BadInput;
import dev.isobar.scenario.file.ScenarioFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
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

  /** Takes the files by the option that names them. */
  public static void requireDistinct(Map<String, Path> outputs) {
    Map<Path, String> options = new HashMap<>();
    outputs.forEach(
        (option, output) -> {
          String other = options.put(output.toAbsolutePath().normalize(), option);
          if (other != null) {
            throw new BadInput(
                other
                    + " and "
                    + option
                    + " both name "
                    + output
                    + ": give each a file of its own");
          }
        });
  }
}
