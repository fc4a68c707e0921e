package dev.isobar.core.policy;

import dev.isobar.core.model.LoadReport;

/** Decides how many of one site's servers are awake. Each balancer has its own instance. */
public interface PowerPolicy {
  default void start() {}

  /** This site has reported its load. Needs {@link PowerContext#watchOwnLoad}. */
  default void ownLoadReported(LoadReport report) {}
}
