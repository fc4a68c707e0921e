package dev.isobar.cli;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.scenario.file.ScenarioFile;
import dev.isobar.study.compare.PolicySpec;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose other policies than the scenario's. */
public final class PolicyOptions {
  @Option(
      names = "--policy",
      paramLabel = "P",
      description = "The placement policy, as NAME or NAME:PARAMETER=VALUE; see `isobar policies`.")
  private @Nullable String policy;

  @Option(
      names = "--power-policy",
      paramLabel = "P",
      description = "The power policy, written in the same way.")
  private @Nullable String powerPolicy;

  public ScenarioFile applyTo(ScenarioFile file) {
    return choose(choose(file, "policy", policy), "powerPolicy", powerPolicy);
  }

  /** Takes YAML, as a scenario does, or a name with parameters, as {@code compare} does. */
  private static ScenarioFile choose(ScenarioFile file, String key, @Nullable String text) {
    if (text == null) {
      return file;
    }
    if (text.strip().startsWith("{")) {
      return file.with(key, text);
    }
    PolicyPair written = PolicySpec.parse(text).written();
    if (written.powerPolicy() != null) {
      throw new BadInput("'" + text + "' names two policies; give the second to --power-policy");
    }
    ScenarioFile chosen = file.with(key, written.policy().name());
    for (Map.Entry<String, String> parameter : written.policy().parameters().entrySet()) {
      chosen = chosen.with(key + "." + parameter.getKey(), parameter.getValue());
    }
    return chosen;
  }
}
