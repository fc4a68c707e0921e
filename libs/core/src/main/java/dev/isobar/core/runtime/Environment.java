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

  /** False only on a host where no service crashes and no message is lost. */
  default boolean peersCanFail() {
    return true;
  }

  /** Whether the host knows that a peer is up and not cut off now. A live one never does. */
  default boolean surelyReaches(Address peer) {
    return false;
  }

  /** Sends {@link Message.Leaving} to every peer. Only a service that can restart has need to. */
  default void announceLeaving() {}
}
