package dev.isobar.simulator;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.link.Endpoint;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.runtime.Machine;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A service from one start to its crash. Its sets of peers are by {@link Address#index}. */
final class Incarnation {
  final Endpoint endpoint;
  final Address address;

  /** Whether it started with the run. Such services have joined, and need no introduction. */
  final boolean first;

  /** If not, the host need keep nothing for the case that it does. */
  final boolean mayCrash;

  /** The peers whose present incarnation it has exchanged messages with, if either may crash. */
  final BitSet met = new BitSet(0);

  /** The peers to which a fault has touched the path, since that was last found sound. */
  final BitSet touched = new BitSet(0);

  /** For a node: the peers that a restart at either end may have parted from its stored reports. */
  final BitSet strangers = new BitSet(0);

  /**
   * For a balancer, by the sites whose reports now reach it over a link: the last report that it
   * may read from the store.
   */
  final Int2ObjectOpenHashMap<LoadReport> lastStored = new Int2ObjectOpenHashMap<>(0);

  boolean crashed;
  private @Nullable Machine machine;

  Incarnation(Endpoint endpoint, boolean first, boolean mayCrash) {
    this.endpoint = endpoint;
    this.address = endpoint.self();
    this.first = first;
    this.mayCrash = mayCrash;
  }

  void attach(Machine built) {
    machine = built;
    endpoint.attach(built);
  }

  void receive(Address from, Message message) {
    requireNonNull(machine).receive(from, message);
  }

  /** Whether neither would be told of a new link by the other's next message. */
  boolean knows(Incarnation peer) {
    return (first && peer.first) || met.get(peer.address.index());
  }

  /** Whether their first contact is over, even if their link is still in use. */
  boolean introducedTo(Incarnation peer) {
    return knows(peer) || (connectedTo(peer) && peer.connectedTo(this));
  }

  void meet(Incarnation peer) {
    if (mayCrash || peer.mayCrash) {
      met.set(peer.address.index());
      peer.met.set(address.index());
    }
  }

  /** Opens a link to the peer, as if they had been using it all along. */
  void connect(Incarnation peer) {
    endpoint.connect(peer.address, peer.endpoint.incarnation());
  }

  boolean connectedTo(Incarnation peer) {
    return endpoint.peerIncarnation(peer.address) == peer.endpoint.incarnation();
  }
}
