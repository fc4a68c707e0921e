package dev.isobar.policies.selection;

import dev.isobar.core.policy.PolicyContext;
import java.util.function.ToIntFunction;

/**
 * The positions that a search of a list looks at: all of a short list, and an evenly spaced sample
 * of a long one. Besides bounding the cost, that keeps many balancers from choosing the same site.
 */
public record Stride(int first, int step) {
  public static final Stride ALL = new Stride(0, 1);

  /** The most positions in a sample. */
  private static final int SAMPLE = 128;

  /** What a search finds in a sample of a list of this length, or else in all of it, or -1. */
  public static int search(PolicyContext context, int length, ToIntFunction<Stride> search) {
    Stride sample = over(context, length);
    int found = search.applyAsInt(sample);
    return found >= 0 || sample.equals(ALL) ? found : search.applyAsInt(ALL);
  }

  /** How many samples a list of this length makes. */
  public static int stepOver(int length) {
    return 1 + (length - 1) / SAMPLE;
  }

  /** For a list of this length. Only a sample uses a random number. */
  public static Stride over(PolicyContext context, int length) {
    int step = stepOver(length);
    return step == 1 ? ALL : new Stride(context.random().nextInt(step), step);
  }
}
