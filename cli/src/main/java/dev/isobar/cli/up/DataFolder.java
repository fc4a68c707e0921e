package dev.isobar.cli.up;

import dev.isobar.broker.ledger.FormatOneDigest;
import dev.isobar.scenario.Scenario;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * Where {@code up} keeps a scenario's ledger unless told: in a folder of its name. Version 0.1.0
 * made a folder {@code NAME-DIGEST} for each edit of the sites, and one of those stays in use.
 */
final class DataFolder {
  private static final int DIGEST_CHARACTERS = 8;
  private static final int MAX_NAME_LENGTH = 40;
  private static final String MARK = "in-use";

  private DataFolder() {}

  static Path of(Path parent, Scenario scenario) {
    String safe = scenario.name().replaceAll("[^A-Za-z0-9_-]", "_");
    String name = safe.substring(0, Math.min(safe.length(), MAX_NAME_LENGTH));
    Path own = parent.resolve(name);
    File[] earlier =
        parent
            .toFile()
            .listFiles(
                file -> file.getName().matches(name + "-[0-9a-f]{" + DIGEST_CHARACTERS + "}"));
    if (Files.exists(own) || earlier == null) {
      return own;
    }
    String unedited =
        name + "-" + FormatOneDigest.of(scenario.federation()).substring(0, DIGEST_CHARACTERS);
    return Arrays.stream(earlier)
        .max(
            Comparator.comparing((File folder) -> new File(folder, MARK).exists())
                .thenComparing(folder -> folder.getName().equals(unedited))
                .thenComparingLong(DataFolder::lastWritten))
        .map(File::toPath)
        .orElse(own);
  }

  /** Has {@link #of} choose this folder from now on, whatever becomes of the scenario. */
  static void keep(Path folder) throws IOException {
    Files.write(folder.resolve(MARK), new byte[0]);
  }

  private static long lastWritten(File folder) {
    return Stream.of("ledger.db", "ledger.db-wal")
        .mapToLong(file -> new File(folder, file).lastModified())
        .max()
        .orElseThrow();
  }
}
