package dev.isobar.core.model;

/**
 * What limits a site besides its cores.
 *
 * @param memory megabytes, for the whole site
 * @param bandwidth megabits a second, for the whole site
 * @param callsPerServer the most calls that one server carries
 * @param callUtilization the share of a server's cores that calls may hold
 * @param gpusPerServer the GPUs of each server
 */
public record SiteLimits(
    double memory,
    double bandwidth,
    int callsPerServer,
    double callUtilization,
    int gpusPerServer) {
  public static final double UNLIMITED = 1e12;
  public static final SiteLimits NONE = new SiteLimits(UNLIMITED, UNLIMITED, Integer.MAX_VALUE, 1);

  public SiteLimits {
    InvalidField.requireBetween("memory", memory, 0, UNLIMITED);
    InvalidField.requireBetween("bandwidth", bandwidth, 0, UNLIMITED);
    InvalidField.require(callsPerServer >= 0, "callsPerServer", "must not be negative");
    InvalidField.requireBetween("callUtilization", callUtilization, 0, 1);
    InvalidField.requireBetween("gpusPerServer", gpusPerServer, 0, 1_000);
  }

  /** Of a site without GPUs. */
  public SiteLimits(double memory, double bandwidth, int callsPerServer, double callUtilization) {
    this(memory, bandwidth, callsPerServer, callUtilization, 0);
  }

  public SiteLimits withGpusPerServer(int count) {
    return new SiteLimits(memory, bandwidth, callsPerServer, callUtilization, count);
  }
}
