package dev.isobar.simulator.fault;

import dev.isobar.core.message.Address;

/** A federation whose services can be stopped and started. */
public interface FaultTarget {
  void crash(Address service);

  void restart(Address service);

  void drain(int site, boolean drained);

  /** A partition or noise has begun or ended. */
  default void networkChanged() {}
}
