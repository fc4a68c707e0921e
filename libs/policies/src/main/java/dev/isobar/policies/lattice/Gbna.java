package dev.isobar.policies.lattice;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import java.util.List;

/** Provides {@code gbna}: diffusion alone, with each site's action fixed at the start. */
public final class Gbna implements PolicyProvider<Gbna.Settings> {
  /** What users may set. */
  public record Settings(
      @Parameter(Diffusion.THRESHOLD) double threshold,
      @Parameter(Diffusion.COST_WEIGHT) double costWeight,
      @Parameter(value = Diffusion.STEP, time = true, min = 0.001) long step,
      @Parameter(value = "The chance that a site neither takes nor sends work", max = 1)
          double inactive) {}

  @Override
  public String name() {
    return "gbna";
  }

  @Override
  public String summary() {
    return "Queues jobs at home, and lets long queues spill over to neighbouring sites.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.REBALANCING;
  }

  @Override
  public Settings defaults() {
    return new Settings(5, 1, Time.SECOND, 0);
  }

  @Override
  public List<Class<? extends PolicyMessage>> messageTypes() {
    return List.of(Transfer.class);
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    return new Cell(
        context, settings, new FixedRole(context.random().nextDouble() >= settings.inactive()));
  }

  private record FixedRole(boolean cooperating) implements Role {}
}
