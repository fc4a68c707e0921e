package dev.isobar.core.runtime;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;

/** The broker, a balancer or a node. Its host calls it from one thread at a time. */
public interface Machine {
  void start();

  void receive(Address from, Message message);

  /** Called once a {@link Recovery#TICK}. A simulation ticks only around a fault. */
  void tick();
}
