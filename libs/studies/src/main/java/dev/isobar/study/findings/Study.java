package dev.isobar.study.findings;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.isobar.core.model.BadInput;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison is to run: a round for each setting and replication.
 *
 * @param fingerprint of all that decides its results: options, files and code
 * @param settings each combination of the swept values, by path; one empty one with no sweep
 * @param windows whether the replications are successive windows of a fixed trace
 * @param yaml the scenario, before any sweep
 */
public record Study(
    String scenario,
    String version,
    String fingerprint,
    // Released builds saved their shards with the other name.
    @JsonAlias("contenders") List<Entry> entries,
    List<Map<String, String>> settings,
    long firstSeed,
    int replications,
    boolean windows,
    List<String> notes,
    String yaml) {

  /**
   * One of the policies compared.
   *
   * @param definition its policies and parameters, as {@code --policies} takes them
   */
  public record Entry(String label, String definition) {}

  public int rounds() {
    return settings.size() * replications;
  }

  /** Refuses a baseline that is not the label of an entry. */
  public void checkBaseline(@Nullable String baseline) {
    List<String> labels = entries.stream().map(Entry::label).toList();
    if (baseline != null && !labels.contains(baseline)) {
      throw new BadInput(
          "--baseline must be one of " + String.join(", ", labels) + ", not '" + baseline + "'");
    }
  }

  public List<String> sweptPaths() {
    return List.copyOf(settings.get(0).keySet());
  }

  /** Such as "5 windows of the trace". */
  public String replicated() {
    long lastSeed = firstSeed + replications - 1;
    String seeds =
        replications == 1 ? "seed " + firstSeed : "seeds " + firstSeed + " to " + lastSeed;
    return windows ? replications + " windows of the trace, with " + seeds : seeds;
  }
}
