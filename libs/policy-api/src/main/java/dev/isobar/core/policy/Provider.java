package dev.isobar.core.policy;

import dev.isobar.core.model.Federation;

/**
 * Names a policy and its parameters.
 *
 * @param <P> a public record whose components carry {@link Parameter}
 */
public interface Provider<P extends Record> {
  /** As scenarios spell it, such as {@code power-of-two}. */
  String name();

  /** One sentence for {@code isobar policies}. */
  String summary();

  P defaults();

  /** Throws {@code InvalidField} if it cannot run with these, as when a required one is missing. */
  default void check(P parameters) {}

  /** Throws {@code BadInput} if the federation does not state what these parameters need. */
  default void check(P parameters, Federation federation) {}

  /** The parameters of a policy that has none. */
  record NoParameters() {}
}
