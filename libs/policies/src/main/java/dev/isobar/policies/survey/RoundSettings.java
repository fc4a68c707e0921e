package dev.isobar.policies.survey;

import dev.isobar.core.policy.Parameter;

/** The parameter of the policies that move jobs in rounds. */
public record RoundSettings(
    @Parameter(value = RoundSettings.INTERVAL, time = true, min = 0.001, max = 86_400)
        long interval) {
  static final String INTERVAL = "The least time between two rounds of a site";
}
