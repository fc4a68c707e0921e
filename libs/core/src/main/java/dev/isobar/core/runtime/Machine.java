package dev.isobar.core.runtime;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;

/** The broker, a balancer or a node. Its host calls it from one thread at a time. */
public interface Machine {
  void start();

  void receive(Address from, Message message);

  /** Called once a {@link Recovery#TICK}. A simulation with no faults never ticks. */
  void tick();
}
