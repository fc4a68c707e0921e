package dev.isobar.policies.paadroc;

import dev.isobar.core.model.Time;
import dev.isobar.core.policy.Parameter;
import dev.isobar.core.policy.Policy;
import dev.isobar.core.policy.PolicyContext;
import dev.isobar.core.policy.PolicyMessage;
import dev.isobar.core.policy.PolicyProvider;
import dev.isobar.policies.roclb.Bounds;
import dev.isobar.policies.roclb.Talk;
import java.util.List;

/**
 * PA-AdRoC (Tchernykh and others): RoC-LB with pushes, lists that weigh load against efficiency,
 * parameters that adapt, and servers that power off. O(sites) to set the bounds, and O(1) a job
 * while sites have room.
 */
public final class PaAdroc implements PolicyProvider<PaAdroc.Settings> {
  /** What a scenario may set. Bounds are fractions of the capacity that a site is meant to use. */
  public record Settings(
      @Parameter(
              value = "The load below which a site asks for work, as a share of upperBound",
              max = 1)
          double criticalBound,
      @Parameter(value = "The load that it asks to reach, as a share of upperBound", max = 1)
          double lowerBound,
      @Parameter(
              value = "The load of a site's awake servers above which it gives work away",
              min = 0.01,
              max = 1)
          double upperBound,
      @Parameter(value = "How much efficiency counts against load in choosing a peer", max = 1)
          double efficiencyWeight,
      @Parameter(
              value = "The time between samples; it adapts from a quarter to four times this",
              time = true,
              min = 0.001,
              max = 86_400)
          long sampleInterval,
      @Parameter(value = "How far back the bounds and the power-off look", time = true)
          long history) {
    public Settings {
      Bounds.requireOrdered(criticalBound, lowerBound, 1);
    }
  }

  @Override
  public String name() {
    return "pa-adroc";
  }

  @Override
  public String summary() {
    return "Pushes and pulls work toward efficient sites by adaptive bounds, and powers off the rest.";
  }

  @Override
  public Purpose purpose() {
    return Purpose.SAVING;
  }

  @Override
  public Settings defaults() {
    return new Settings(0.7, 0.9, 0.9, 0.2, 5 * Time.SECOND, 5 * Time.MINUTE);
  }

  @Override
  public boolean managesPower() {
    return true;
  }

  @Override
  public List<Class<? extends PolicyMessage>> messageTypes() {
    return Talk.TYPES;
  }

  @Override
  public Policy create(PolicyContext context, Settings settings) {
    return new AdaptiveBalancing(context, settings);
  }
}
