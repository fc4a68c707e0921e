package dev.isobar.core.policy;

import dev.isobar.core.model.Federation;
import dev.isobar.core.model.Site;
import org.apache.commons.rng.UniformRandomProvider;

/** What any policy, of placement or of power, may see and do at its own site. */
public interface PowerContext {
  /** The index of this balancer's site. */
  int self();

  /**
   * The sites, the network and the rules. A site's carbon and electricity price are true up to now,
   * and a forecast from there to the horizon of {@code rules().forecast()}. Past the horizon they
   * start again from time 0, and so say nothing.
   */
  Federation federation();

  /** Model time, in microseconds. */
  long now();

  /** This policy's own seeded stream. */
  UniformRandomProvider random();

  /**
   * Runs {@code action} after {@code delay}, unless the policy has been replaced by then. A policy
   * may hold jobs for as long as it has such a timer.
   */
  void after(long delay, Runnable action);

  /**
   * Sets how many of this site's servers should be awake. Surplus ones drain, then sleep. The node
   * still wakes more for its queue or after turning a call away. A placement policy's request is
   * ignored when a power policy is named.
   */
  void keepAwake(int servers);

  /**
   * Asks the node to empty the servers beyond {@link #keepAwake}, by moving their running batch
   * jobs to its other awake servers. A moved job pauses for the migration time. The node leaves a
   * server that has a call or a task, whose jobs are about to end, or where the pause would cost a
   * deadline. Ignored when {@link #keepAwake} is.
   */
  void consolidate();

  /** Turns on {@code ownLoadReported}. */
  void watchOwnLoad();

  default Site site() {
    return federation().site(self());
  }
}
