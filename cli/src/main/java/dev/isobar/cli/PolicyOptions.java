package dev.isobar.cli;

import dev.isobar.scenario.file.ScenarioFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose other policies than the scenario's. */
public final class PolicyOptions {
  @Option(
      names = "--policy",
      paramLabel = "P",
      description = "The placement policy; see `isobar policies`.")
  private @Nullable String policy;

  @Option(names = "--power-policy", paramLabel = "P", description = "The power policy.")
  private @Nullable String powerPolicy;

  public ScenarioFile applyTo(ScenarioFile file) {
    ScenarioFile placed = policy == null ? file : file.with("policy", policy);
    return powerPolicy == null ? placed : placed.with("powerPolicy", powerPolicy);
  }
}
