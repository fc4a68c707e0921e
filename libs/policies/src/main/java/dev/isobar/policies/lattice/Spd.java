package dev.isobar.policies.lattice;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import java.util.List;

/** Provides {@code spd}: diffusion among sites that choose, by a game, whether to take part. */
public final class Spd implements PolicyProvider<Spd.Settings> {
  /** Who is paid for an exchange. */
  public enum Payoffs {
    /** A completed transfer pays each side half of its utility, and a refusal pays nothing. */
    TRANSFER,
    /** The paper's table 2: as above, but a site that refuses work is paid the whole utility. */
    PRINTED
  }

  /** What users may set. */
  public record Settings(
      @Parameter(Diffusion.THRESHOLD) double threshold,
      @Parameter(Diffusion.COST_WEIGHT) double costWeight,
      @Parameter(value = Diffusion.STEP, time = true, min = 0.001) long step,
      @Parameter(value = "The chance that a site starts as a defector", max = 1) double inactive,
      @Parameter(
              value = "Steps between chances to copy a neighbour's strategy; 0 for never",
              max = 1e4)
          int cycle,
      @Parameter(
              value = "K of the Fermi rule: the smaller, the surer that the better paid is copied",
              min = 1e-9)
          double noise,
      @Parameter("transfer pays for work exchanged; printed also pays a site for refusing it")
          Payoffs payoffs) {}

  @Override
  public String name() {
    return "spd";
  }

  @Override
  public String summary() {
    return "gbna with a spatial prisoner's dilemma, by which sites that refuse work may come round.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.REBALANCING;
  }

  @Override
  public Settings defaults() {
    // With no defector at the start none ever appears, and the game decides nothing.
    return new Settings(5, 1, Time.SECOND, 0.3, 5, 0.1, Payoffs.TRANSFER);
  }

  @Override
  public List<Class<? extends PolicyMessage>> messageTypes() {
    return List.of(Transfer.class, Player.Standing.class, Player.Temptation.class);
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    // The same first draw as gbna's, so that with one seed both start from the same lattice.
    boolean cooperating = context.random().nextDouble() >= settings.inactive();
    return new Cell(
        context,
        new Gbna.Settings(
            settings.threshold(), settings.costWeight(), settings.step(), settings.inactive()),
        new Player(context, settings, cooperating));
  }
}
