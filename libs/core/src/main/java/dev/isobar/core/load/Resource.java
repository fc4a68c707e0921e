package dev.isobar.core.load;

import dev.isobar.core.model.Site;
import dev.isobar.core.model.SiteLimits;

/** Something that a site can run out of. Of two that are equally full, the earlier binds. */
public enum Resource {
  CORES,
  /** Limited by {@code callUtilization}. */
  CALL_CORES,
  /** Limited by {@code callsPerServer}. */
  LINES,
  MEMORY,
  BANDWIDTH,
  GPUS;

  /** How much a site has, with all its servers awake. */
  double capacity(Site site) {
    SiteLimits limits = site.limits();
    return switch (this) {
      case CORES -> site.cores();
      case LINES -> (double) site.servers() * limits.callsPerServer();
      case CALL_CORES -> limits.callsPerServer() == 0 ? 0 : site.cores() * limits.callUtilization();
      case MEMORY -> limits.memory();
      case BANDWIDTH -> limits.bandwidth();
      case GPUS -> site.gpus();
    };
  }

  double amount(double cores, Occupancy others) {
    return switch (this) {
      case CORES -> cores;
      case LINES -> others.lines();
      case CALL_CORES -> others.callCores();
      case MEMORY -> others.memory();
      case BANDWIDTH -> others.bandwidth();
      case GPUS -> others.gpus();
    };
  }
}
