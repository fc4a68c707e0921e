package dev.isobar.policies.lattice;

import dev.isobar.core.policy.PolicyMessage;

/** Whether a site takes part in diffusion, and how it is paid for its exchanges. */
interface Role {
  /** A defector neither accepts nor sends work. */
  boolean cooperating();

  default void start() {}

  /** Work of this utility was sent or taken. */
  default void exchanged(double utility) {}

  /** Whether {@link #refusedBy} is worth working out. */
  default boolean paysRefusals() {
    return false;
  }

  /** A defecting neighbour would have had work of this utility. */
  default void refusedBy(int neighbour, double utility) {}

  default void received(int from, PolicyMessage message) {}

  default void sitesChanged() {}
}
