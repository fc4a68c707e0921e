package dev.isobar.kit.host;

import dev.isobar.client.ModelClock;
import dev.isobar.client.TimeSource;

/** Says what time it is for the services of one run. */
@FunctionalInterface
public interface Pacing {
  /** Model time follows the wall clock, whether or not the services keep up. */
  Pacing NONE = clock -> clock;

  TimeSource timeOf(ModelClock clock);
}
