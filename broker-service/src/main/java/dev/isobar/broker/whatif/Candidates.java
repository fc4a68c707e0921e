package dev.isobar.broker.whatif;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.study.compare.PolicySpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The policies of one what-if. The one in force is always among them. */
final class Candidates {
  private static final int MAX_POLICIES = 10;

  private final List<String> specs = new ArrayList<>();
  private final Map<String, PolicyPair> byLabel = new LinkedHashMap<>();
  private final PolicyPair inForce;

  /** {@code check} throws {@link BadInput} for a pair that may not be put in force. */
  Candidates(@Nullable List<String> asked, PolicyPair inForce, Consumer<PolicyPair> check) {
    this.inForce = inForce;
    if (asked == null || asked.isEmpty() || asked.size() > MAX_POLICIES) {
      throw new InvalidField("policies", "must list 1 to " + MAX_POLICIES + " policies");
    }
    for (String spec : asked) {
      try {
        check.accept(add(spec));
      } catch (BadInput e) {
        throw new InvalidField(
            "policies[" + asked.indexOf(spec) + "]", "cannot be used: " + e.getMessage());
      }
    }
    if (!byLabel.containsValue(inForce)) {
      // A bare name takes the parameters and the power policy that are in force.
      add(inForce.policy().name());
    }
  }

  /** As {@code Comparison} takes them, for a scenario that has the policies in force. */
  String[] specs() {
    return specs.toArray(String[]::new);
  }

  PolicyPair inForce() {
    return inForce;
  }

  String labelInForce() {
    return byLabel.keySet().stream()
        .filter(label -> pair(label).equals(inForce))
        .findFirst()
        .orElseThrow();
  }

  PolicyPair pair(String label) {
    return requireNonNull(byLabel.get(label));
  }

  private PolicyPair add(String text) {
    PolicySpec spec = PolicySpec.parse(text);
    PolicyPair pair = spec.in(inForce);
    if (byLabel.put(spec.label(), pair) != null) {
      throw new BadInput("two policies are called '" + spec.label() + "'");
    }
    specs.add(text);
    return pair;
  }
}
