package dev.isobar.policies.adlba;

import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyProvider;

/** Provides {@code adlba}. */
public final class Adlba implements PolicyProvider<Adlba.Settings> {
  /** What users may set. */
  public record Settings(
      @Parameter("Whether a completion may pull jobs off sites whose pheromone is low")
          boolean migrate) {}

  @Override
  public String name() {
    return "adlba";
  }

  @Override
  public String summary() {
    return "Sends each job to the site with the most pheromone: free capacity for its price.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.SAVING;
  }

  @Override
  public Settings defaults() {
    return new Settings(true);
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    return new Colony(context, settings);
  }
}
