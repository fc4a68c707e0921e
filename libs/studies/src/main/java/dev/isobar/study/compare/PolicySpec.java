package dev.isobar.study.compare;

import static java.util.stream.Collectors.joining;

import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.study.findings.Study;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A policy and its power policy, with a label, written {@code
 * [LABEL=]POLICY[:NAME=VALUE]...[+POWER[:NAME=VALUE]...]}. It needs no quotes in a shell, and has
 * no commas, which separate entries.
 *
 * @param written only what was written; the scenario gives the rest
 */
public record PolicySpec(String label, PolicyPair written) {
  private static final Pattern LABELLED = Pattern.compile("([^=:]*)=(.*)", Pattern.DOTALL);

  // Both look ahead, to leave alone the colons of a URL and the plus of an exponent.
  private static final Pattern BEFORE_POWER = Pattern.compile("\\+(?=\\s*\\p{Alpha})");
  private static final Pattern BEFORE_PARAMETER = Pattern.compile(":(?=\\s*\\p{Alpha}\\w*\\s*=)");

  /** Each policy with each power policy, except where it names its own. */
  static List<PolicySpec> crossed(List<String> policies, List<String> powerPolicies) {
    List<PolicySpec> entries = new ArrayList<>();
    for (String text : policies) {
      PolicySpec policy = parse(text);
      if (powerPolicies.isEmpty() || policy.written.powerPolicy() != null) {
        entries.add(policy);
      } else {
        powerPolicies.forEach(power -> entries.add(policy.plus(parse(power))));
      }
    }
    Set<String> labels = new HashSet<>();
    for (PolicySpec entry : entries) {
      if (!labels.add(entry.label)) {
        throw new BadInput(
            "two policies are called '%s'; give each its own label, as in eager=pa-adroc:upperBound=0.5"
                .formatted(entry.label));
      }
    }
    return entries;
  }

  public static PolicySpec parse(String text) {
    Matcher labelled = LABELLED.matcher(text);
    boolean hasLabel = labelled.matches();
    String label = (hasLabel ? labelled.group(1) : text).strip();
    String[] halves = BEFORE_POWER.split(hasLabel ? labelled.group(2) : text, 2);
    PolicyChoice policy = choice(halves[0]);
    if (label.isEmpty() || !policy.name().matches("(?s)\\p{L}[^:]*")) {
      throw new BadInput(
          "'%s' is no policy. Write NAME, NAME+POWER_POLICY or LABEL=NAME:PARAMETER=VALUE:PARAMETER=VALUE"
              .formatted(text));
    }
    return new PolicySpec(
        label, new PolicyPair(policy, halves.length == 1 ? null : choice(halves[1])));
  }

  /**
   * Its policies in a scenario. One that the scenario names too keeps the parameters given there,
   * and the scenario's power policy serves if none was written.
   */
  public PolicyPair in(PolicyPair scenario) {
    PolicyChoice power = written.powerPolicy();
    return new PolicyPair(
        over(scenario.policy(), written.policy()),
        power == null ? scenario.powerPolicy() : over(scenario.powerPolicy(), power));
  }

  /** The same, with names and parameters checked. */
  public PolicyPair in(PolicyPair scenario, PolicyCatalog catalog) {
    PolicyPair pair = in(scenario);
    try {
      catalog.choose(pair);
    } catch (InvalidField e) {
      throw new BadInput(label + ": " + e.getMessage(), e);
    }
    return pair;
  }

  Study.Entry describedIn(PolicyPair scenario) {
    PolicyPair pair = in(scenario);
    PolicyChoice power = pair.powerPolicy();
    return new Study.Entry(label, text(pair.policy()) + (power == null ? "" : "+" + text(power)));
  }

  private PolicySpec plus(PolicySpec power) {
    if (power.written.powerPolicy() != null) {
      throw new BadInput("--power-policies takes one power policy an entry, not " + power.label);
    }
    return new PolicySpec(
        label + "+" + power.label, new PolicyPair(written.policy(), power.written.policy()));
  }

  private static PolicyChoice choice(String text) {
    String[] parts = BEFORE_PARAMETER.split(text, -1);
    Map<String, String> parameters = new HashMap<>();
    for (int i = 1; i < parts.length; i++) {
      String[] nameAndValue = parts[i].split("=", 2);
      if (parameters.put(nameAndValue[0].strip(), nameAndValue[1].strip()) != null) {
        throw new BadInput("'" + text + "' gives " + nameAndValue[0] + " twice");
      }
    }
    return new PolicyChoice(parts[0].strip(), parameters);
  }

  private static PolicyChoice over(@Nullable PolicyChoice base, PolicyChoice written) {
    if (base == null || !base.name().equalsIgnoreCase(written.name())) {
      return written;
    }
    Map<String, String> parameters = new HashMap<>(base.parameters());
    parameters.putAll(written.parameters());
    return new PolicyChoice(written.name(), parameters);
  }

  private static String text(PolicyChoice choice) {
    return choice.parameters().entrySet().stream()
        .map(parameter -> ":" + parameter.getKey() + "=" + parameter.getValue())
        .collect(joining("", choice.name(), ""));
  }
}
