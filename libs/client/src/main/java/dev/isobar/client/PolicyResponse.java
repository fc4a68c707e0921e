package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The policies in force, with the parameters that were given for them.
 *
 * @param powerPolicyNamed false if power is left to the placement policy, or to the default
 * @param setAside the policy that {@code local}, or the default power policy, stands in for
 * @param lastFailure one of the last minute, after which the policy stayed in force
 * @param waiting null unless these policies have yet to take over
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "InForce")
public record PolicyResponse(
    String policy,
    String powerPolicy,
    boolean powerPolicyNamed,
    Map<String, String> policyParameters,
    Map<String, String> powerPolicyParameters,
    @Nullable PolicyFault setAside,
    @Nullable PolicyFault lastFailure,
    @Nullable Waiting waiting) {

  /**
   * A change that waits for servers to wake.
   *
   * @param policy the one that places jobs meanwhile
   * @param until the model time at which the change takes effect
   */
  public record Waiting(String policy, double until) {}

  /** The body of the {@code PUT /policy} that puts a pair in force. */
  public static JsonNode changeTo(PolicyPair pair) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    body.set("policy", fieldsOf(pair.policy()));
    return pair.powerPolicy() == null
        ? body.putNull("powerPolicy")
        : body.set("powerPolicy", fieldsOf(pair.powerPolicy()));
  }

  private static JsonNode fieldsOf(PolicyChoice choice) {
    ObjectNode fields = JsonNodeFactory.instance.objectNode().put("name", choice.name());
    choice.parameters().forEach(fields::put);
    return fields;
  }

  /** What to send to put these in force again. */
  public PolicyPair pair() {
    return new PolicyPair(
        new PolicyChoice(policy, policyParameters),
        powerPolicyNamed ? new PolicyChoice(powerPolicy, powerPolicyParameters) : null);
  }
}
