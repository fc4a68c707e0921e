package dev.isobar.study.findings;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

/**
 * What a comparison is to run: a round for each setting and seed.
 *
 * @param fingerprint of all that decides its results: options, files and code
 * @param settings each combination of the swept values, by path; one empty one with no sweep
 * @param unavailable the figures that its scenario cannot have, each with the reason
 * @param yaml the scenario, before any sweep; empty if a program built it
 */
public record Study(
    String scenario,
    String version,
    String fingerprint,
    List<Entry> entries,
    List<Map<String, String>> settings,
    long firstSeed,
    int replications,
    Map<Metric, String> unavailable,
    List<String> notes,
    String yaml) {

  /**
   * One of the policies compared.
   *
   * @param definition its policies and parameters, as {@code --policies} takes them
   */
  public record Entry(String label, String definition) {}

  public Study {
    // A released build saved none, and its figures are not comparable with these.
    requireNonNull(unavailable);
  }

  /** Such as "sites.eu.servers = 10". */
  public static String title(Map<String, String> setting) {
    return setting.entrySet().stream()
        .map(swept -> swept.getKey() + " = " + swept.getValue())
        .collect(joining(", "));
  }

  public int rounds() {
    return settings.size() * replications;
  }

  public List<String> sweptPaths() {
    return List.copyOf(settings.get(0).keySet());
  }

  /** Such as "seeds 1 to 5". */
  public String replicated() {
    long lastSeed = firstSeed + replications - 1;
    return replications == 1 ? "seed " + firstSeed : "seeds " + firstSeed + " to " + lastSeed;
  }
}
