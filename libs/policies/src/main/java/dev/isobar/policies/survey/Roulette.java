package dev.isobar.policies.survey;

import dev.isobar.core.policy.PolicyContext;
import java.util.function.IntToDoubleFunction;

/** Draws with chances in proportion to weights. */
final class Roulette {
  static final int NONE = -1;

  private Roulette() {}

  /** An index below {@code count}, or {@link #NONE} if no weight is positive. O(count). */
  static int draw(PolicyContext context, int count, IntToDoubleFunction weight) {
    int drawn = NONE;
    double total = 0;
    for (int index = 0; index < count; index++) {
      double own = weight.applyAsDouble(index);
      if (own > 0) {
        total += own;
        if (context.random().nextDouble() * total < own) {
          drawn = index;
        }
      }
    }
    return drawn;
  }
}
