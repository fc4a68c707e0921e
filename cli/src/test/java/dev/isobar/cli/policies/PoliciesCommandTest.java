package dev.isobar.cli.policies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cli.Invocation;
import dev.isobar.text.Json;
import org.junit.jupiter.api.Test;

class PoliciesCommandTest {
  @Test
  void groupsThePoliciesByWhatTheyAreFor() {
    assertThat(Invocation.of("policies").out())
        .containsSubsequence(
            "Baselines",
            "  local:",
            "as it arrives",
            "  vmmp:",
            "by moving jobs",
            "  sandpile:",
            "For less energy",
            "  forecast-pack:",
            "Others",
            "  remote:",
            "Power policies",
            "  palb:");
  }

  @Test
  void onlyRemoteStatesNoPurpose() {
    assertThat(Json.mapper().readTree(Invocation.of("policies", "--json").out()).get("policies"))
        .filteredOn(policy -> policy.get("purpose").asString().equals("other"))
        .extracting(policy -> policy.get("name").asString())
        .containsExactly("remote");
  }
}
