package dev.isobar.policies.forecastpack;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.StatedRates;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import java.util.List;

/**
 * Forecasts demand one wake-up time ahead, keeps the best servers awake for that plus a margin, and
 * fills them first, so that the rest drain and sleep. It moves running batch jobs where that pays,
 * and puts jobs off to cleaner or cheaper hours. O(sites) a job and a plan.
 */
public final class ForecastPack implements PolicyProvider<ForecastPack.Settings> {
  /** What a scenario may set. */
  public record Settings(
      @Parameter("What to save: energy, carbon or cost") Objective objective,
      @Parameter(value = "Spare room for calls, in standard deviations of their demand", max = 100)
          double margin) {}

  @Override
  public Purpose purpose() {
    return Purpose.SAVING;
  }

  @Override
  public String name() {
    return "forecast-pack";
  }

  @Override
  public String summary() {
    return "Keeps the best servers awake for the forecast demand, fills them, and sleeps the rest.";
  }

  @Override
  public Settings defaults() {
    return new Settings(Objective.ENERGY, 2.2);
  }

  @Override
  public void check(Settings settings, Federation federation) {
    if (settings.objective() == Objective.CARBON) {
      StatedRates.requireCarbon(federation, "forecast-pack with objective carbon");
    } else if (settings.objective() == Objective.COST) {
      StatedRates.requireCost(federation, "forecast-pack with objective cost");
    }
  }

  @Override
  public boolean managesPower() {
    return true;
  }

  @Override
  public List<Class<? extends PolicyMessage>> messageTypes() {
    return List.of(
        Hint.KeepAwake.class,
        Hint.Holding.class,
        Hint.HasRoom.class,
        Hint.StandBy.class,
        Hint.Reserved.class,
        Hint.TurnedAway.class);
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    return new Packing(context, settings);
  }
}
