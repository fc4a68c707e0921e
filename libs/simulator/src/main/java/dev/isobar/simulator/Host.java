package dev.isobar.simulator;

import dev.isobar.core.message.Address;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.ReportChannel;

/** Runs simulated services: gives each its clock, and carries the messages between them. */
interface Host {
  /** Builds a new incarnation of a service, and starts it. */
  <M extends Machine> M start(Address address, MachineFactory<M> factory);

  /** Builds a machine on what its host gives it. */
  interface MachineFactory<M extends Machine> {
    M make(Environment environment, ReportChannel reports);
  }
}
