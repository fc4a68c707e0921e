package dev.isobar.study.compare;

import dev.isobar.core.catalog.Parameters;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.policy.Provider;
import dev.isobar.scenario.file.ScenarioFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One combination of swept values. A policy's parameter goes to every entry that has it and does
 * not state it; any other value goes into the scenario.
 */
record SweepPoint(Map<String, String> values) {
  private static final String POLICY = "policy.";
  private static final String POWER_POLICY = "powerPolicy.";

  ScenarioFile applyTo(ScenarioFile file) {
    ScenarioFile changed = file;
    for (Map.Entry<String, String> swept : values.entrySet()) {
      if (!isParameter(swept.getKey())) {
        changed = changed.with(swept.getKey(), swept.getValue());
      }
    }
    return changed;
  }

  boolean onlyParameters() {
    return values.keySet().stream().allMatch(SweepPoint::isParameter);
  }

  List<PolicyPair> policies(List<PolicySpec> entries, PolicyPair scenario, PolicyCatalog catalog) {
    Map<String, String> unused = new HashMap<>(values);
    List<PolicyPair> pairs =
        entries.stream().map(entry -> policies(entry, scenario, catalog, unused)).toList();
    for (String path : unused.keySet()) {
      if (isParameter(path)) {
        throw new BadInput(
            "--sweep " + path + " would change none of the policies; see `isobar policies`");
      }
    }
    return pairs;
  }

  private PolicyPair policies(
      PolicySpec entry, PolicyPair scenario, PolicyCatalog catalog, Map<String, String> unused) {
    PolicyPair plain = entry.in(scenario);
    PolicyChoice power = plain.powerPolicy();
    PolicyPair swept =
        new PolicyPair(
            swept(plain.policy(), POLICY, catalog.policies(), unused, entry.written().policy()),
            power == null
                ? null
                : swept(
                    power,
                    POWER_POLICY,
                    catalog.powerPolicies(),
                    unused,
                    entry.written().powerPolicy()));
    return entry.in(swept, catalog);
  }

  private PolicyChoice swept(
      PolicyChoice choice,
      String prefix,
      List<? extends Provider<?>> providers,
      Map<String, String> unused,
      @Nullable PolicyChoice written) {
    Map<String, String> parameters = new HashMap<>(choice.parameters());
    providers.stream()
        .filter(provider -> provider.name().equalsIgnoreCase(choice.name()))
        .flatMap(provider -> Parameters.describe(provider.defaults()).stream())
        .map(Parameters.Description::name)
        .filter(name -> values.containsKey(prefix + name))
        .filter(name -> written == null || !written.parameters().containsKey(name))
        .forEach(
            name -> {
              parameters.put(name, values.get(prefix + name));
              unused.remove(prefix + name);
            });
    return new PolicyChoice(choice.name(), parameters);
  }

  private static boolean isParameter(String path) {
    return path.startsWith(POLICY) || path.startsWith(POWER_POLICY);
  }
}
