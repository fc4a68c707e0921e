package dev.isobar.core.model;

import org.jspecify.annotations.Nullable;

/**
 * The federation's placement policy and power policy.
 *
 * @param powerPolicy null leaves power to the placement policy, or to {@code always-on} if that
 *     does not manage it
 */
public record PolicyPair(PolicyChoice policy, @Nullable PolicyChoice powerPolicy) {
  public static final PolicyPair DEFAULT = of("local");

  public static PolicyPair of(String policy) {
    return new PolicyPair(PolicyChoice.of(policy), null);
  }

  public static PolicyPair of(String policy, String powerPolicy) {
    return new PolicyPair(PolicyChoice.of(policy), PolicyChoice.of(powerPolicy));
  }
}
