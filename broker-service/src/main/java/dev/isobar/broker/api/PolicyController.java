package dev.isobar.broker.api;

import static java.util.Objects.requireNonNullElse;

import dev.isobar.broker.BrokerService;
import dev.isobar.client.Api;
import dev.isobar.client.PolicyResponse;
import dev.isobar.core.catalog.Parameters;
import dev.isobar.core.catalog.PolicyCatalog;
import dev.isobar.core.model.InvalidField;
import dev.isobar.core.model.PolicyChoice;
import dev.isobar.core.model.PolicyPair;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.core.policy.Provider;
import dev.isobar.kit.web.Bodies;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Lists the policies, and changes the federation's while it runs. */
@RestController
@RequestMapping(Api.ROOT)
@Tag(name = "Policies")
final class PolicyController {
  private static final int MAX_BYTES = 64 << 10;

  record Choices(List<Choice> policies, List<Choice> powerPolicies) {}

  record Choice(
      String name, String summary, boolean managesPower, List<Parameters.Description> parameters) {
    static Choice of(Provider<?> provider) {
      boolean power = !(provider instanceof PolicyProvider<?> placing) || placing.managesPower();
      return new Choice(
          provider.name(), provider.summary(), power, Parameters.describe(provider.defaults()));
    }
  }

  /** Each is a name, or an object with a name and parameters. One that is left out stays. */
  record PolicyChange(
      @Nullable JsonNode policy, @Nullable JsonNode powerPolicy, @Nullable Boolean atOnce) {}

  private final BrokerService service;
  private final PolicyCatalog catalog;

  PolicyController(BrokerService service) {
    this.service = service;
    this.catalog = service.config().catalog();
  }

  @GetMapping("/policies")
  @Operation(summary = "The policies that can be chosen")
  Choices choices() {
    return new Choices(
        catalog.policies().stream().map(Choice::of).toList(),
        catalog.powerPolicies().stream().map(Choice::of).toList());
  }

  @GetMapping("/policy")
  @Operation(summary = "The policies in force")
  PolicyResponse inForce() {
    return service.current().policies();
  }

  @PutMapping(path = "/policy", consumes = MediaType.APPLICATION_JSON_VALUE)
  @Operation(summary = "Change the policy, the power policy or both")
  @RequestBody(
      required = true,
      content = @Content(schema = @Schema(implementation = PolicyChange.class)))
  PolicyResponse change(HttpServletRequest request) throws IOException {
    PolicyChange change = StrictJson.read(Bodies.read(request, MAX_BYTES), PolicyChange.class);
    JsonNode power = change.powerPolicy();
    InvalidField.require(
        change.policy() != null || power != null, "policy", "or powerPolicy is required");
    PolicyChoice policy = change.policy() == null ? null : choice("policy", change.policy());
    PolicyChoice powerPolicy =
        power == null || power.isNull() ? null : choice("powerPolicy", power);
    return service
        .current()
        .changePolicies(
            before ->
                new PolicyPair(
                    requireNonNullElse(policy, before.policy()),
                    power == null ? before.powerPolicy() : powerPolicy),
            Boolean.TRUE.equals(change.atOnce()));
  }

  private static PolicyChoice choice(String field, JsonNode given) {
    if (given.isString()) {
      return PolicyChoice.of(given.asString());
    }
    InvalidField.require(
        given.path("name").isString(),
        field,
        "must be a name, or an object with a name and parameters");
    Map<String, String> parameters = new HashMap<>();
    for (Map.Entry<String, JsonNode> entry : given.properties()) {
      JsonNode value = entry.getValue();
      InvalidField.require(
          value.isValueNode() && !value.isNull(),
          field + "." + entry.getKey(),
          "must be a number, text, true or false");
      parameters.put(entry.getKey(), value.asString());
    }
    parameters.remove("name");
    return new PolicyChoice(given.path("name").asString(), parameters);
  }
}
