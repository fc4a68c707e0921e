package dev.isobar.core.policy;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import org.apache.commons.rng.UniformRandomProvider;

/** What any policy, of placement or of power, may see and do at its own site. */
public interface PowerContext {
  /** The index of this balancer's site. */
  int self();

  Federation federation();

  /** Model time, in microseconds. */
  long now();

  /** This policy's own seeded stream. */
  UniformRandomProvider random();

  /** Runs {@code action} after {@code delay}, unless the policy has been replaced by then. */
  void after(long delay, Runnable action);

  /**
   * Sets how many of this site's servers should be awake. Surplus ones drain, then sleep. The node
   * still wakes more for its queue or after turning a call away. A placement policy's request is
   * ignored when a power policy is named.
   */
  void keepAwake(int servers);

  /** Turns on {@code ownLoadReported}. */
  void watchOwnLoad();

  default Site site() {
    return federation().site(self());
  }
}
