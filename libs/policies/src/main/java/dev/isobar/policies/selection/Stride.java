package dev.isobar.policies.selection;

import dev.isobar.core.policy.PolicyContext;

/**
 * The positions that a search of a list looks at: all of a short list, and an evenly spaced sample
 * of a long one. Besides bounding the cost, that keeps many balancers from choosing the same site.
 */
public record Stride(int first, int step) {
  public static final Stride ALL = new Stride(0, 1);

  /** The most positions in a sample. */
  public static final int SAMPLE = 128;

  /** For a list of this length. Only a sample uses a random number. */
  public static Stride over(PolicyContext context, int length) {
    int step = 1 + (length - 1) / SAMPLE;
    return step == 1 ? ALL : new Stride(context.random().nextInt(step), step);
  }
}
