package dev.isobar.policies.csp;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import java.util.List;

/** Provides {@code csp-migration}. */
public final class CspMigration implements PolicyProvider<CspMigration.Settings> {
  /** What users may set. */
  public record Settings(
      @Parameter(value = "How long traffic is measured before each decision", time = true, min = 1)
          long window,
      @Parameter("What a move costs, in messages of one window") double moveCost,
      @Parameter(
              "What uneven load costs: the weight of each site's busy cores squared over its cores")
          double balance,
      @Parameter("The most steps of search for each job that talks") int effort,
      @Parameter("The most steps of search for one decision") int steps) {}

  @Override
  public String name() {
    return "csp-migration";
  }

  @Override
  public String summary() {
    return "Measures which jobs talk to each other, and moves them together when that is worth it.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.COMMUNICATION;
  }

  @Override
  public Settings defaults() {
    return new Settings(Time.MINUTE, 19, 0, 10_000, 2_000_000);
  }

  @Override
  public List<Class<? extends PolicyMessage>> messageTypes() {
    return List.of(
        Protocol.Watch.class, Protocol.Traffic.class, Protocol.Survey.class, Protocol.Census.class);
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    return new Worker(context, settings);
  }
}
