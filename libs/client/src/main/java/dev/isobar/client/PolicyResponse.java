package dev.isobar.client;

import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;

/**
 * The policies in force, with the parameters that were given for them.
 *
 * @param powerPolicyNamed false if power is left to the placement policy, or to the default
 */
@Schema(name = "InForce")
public record PolicyResponse(
    String policy,
    String powerPolicy,
    boolean powerPolicyNamed,
    Map<String, String> policyParameters,
    Map<String, String> powerPolicyParameters) {

  /** What to send to put these in force again. */
  public PolicyPair pair() {
    return new PolicyPair(
        new PolicyChoice(policy, policyParameters),
        powerPolicyNamed ? new PolicyChoice(powerPolicy, powerPolicyParameters) : null);
  }
}
