package dev.isobar.core.runtime;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;

/**
 * A state machine's clock and network. Messages to one address arrive once and in order, or not at
 * all.
 */
public interface Environment extends Clock {
  Address self();

  /** Rises with each restart of this service. */
  long incarnation();

  void send(Address to, Message message);

  /** How many messages this incarnation has sent, heartbeats and repeats aside. */
  long messagesSent();

  /** Sends {@link Message.Leaving} to every peer. Only a service that can restart has need to. */
  default void announceLeaving() {}
}
