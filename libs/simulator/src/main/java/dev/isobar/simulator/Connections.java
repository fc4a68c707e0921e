package dev.isobar.simulator;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.link.Frame;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.ToBalancer;
import dev.isobar.core.model.LoadReport;
import dev.isobar.core.model.Network;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.simulator.fault.NetworkFaults;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.BitSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries messages between services that may fail. On a sound path the link protocol would deliver
 * each message once, in order and on time, so the message goes there directly. A pair of services
 * gets a connection, and uses the protocol, from its first message after a fault has touched its
 * path until both ends have been in step for a while.
 */
final class Connections {
  private static final class Connection {
    final Address one;
    final Address other;
    int quietTicks;
    boolean closed;

    Connection(Address one, Address other) {
      this.one = one;
      this.other = other;
    }
  }

  private final Network network;
  private final VirtualTime time;
  private final Recovery recovery;
  private final NetworkFaults faults;
  private final @Nullable Incarnation[] running;
  private final Ticker ticker;
  private final Long2ObjectLinkedOpenHashMap<Connection> open =
      new Long2ObjectLinkedOpenHashMap<>();
  private boolean noisy;

  /** The host keeps {@code running} up to date, by {@link Address#index}. */
  Connections(
      Network network,
      VirtualTime time,
      Recovery recovery,
      NetworkFaults faults,
      @Nullable Incarnation[] running,
      Ticker ticker) {
    this.network = network;
    this.time = time;
    this.recovery = recovery;
    this.faults = faults;
    this.running = running;
    this.ticker = ticker;
  }

  void send(Incarnation from, Address to, Message message) {
    if (usesLink(from, to)) {
      sendOverLink(from, to, message);
      return;
    }
    // At the start of a run, the receiver may be yet to be built.
    Incarnation receiver = running[to.index()];
    time.deliverAfter(
        from.address.delayTo(to, network),
        new VirtualTime.Delivery() {
          @Override
          void arrive() {
            deliver(
                from, receiver != null ? receiver : requireNonNull(running[to.index()]), message);
          }
        });
  }

  /**
   * Sends a node's report to those readers that must not find it in the store: those that a restart
   * has parted from it.
   *
   * @param stored the node's last report before this one
   */
  void report(Incarnation node, LoadReport report, LoadReport stored, IntPredicate readers) {
    BitSet strangers = node.strangers;
    for (int peer = strangers.nextSetBit(0); peer >= 0; peer = strangers.nextSetBit(peer + 1)) {
      Incarnation reader = running[peer];
      if (reader == null) {
        continue;
      }
      if (reader.address.role() != Address.Role.BALANCER || node.introducedTo(reader)) {
        strangers.clear(peer);
        readStoreAgain(reader, node);
      } else if (readers.test(reader.address.site())) {
        reader.lastStored.putIfAbsent(report.site(), stored);
        send(node, reader.address, new ToBalancer.Report(report, false));
      }
    }
  }

  /** A restarted balancer has only this report of a site, until they have been introduced. */
  void catchUp(Incarnation reader, LoadReport initial) {
    Incarnation node = running[Address.node(initial.site()).index()];
    if (node == null || !node.introducedTo(reader)) {
      reader.lastStored.putIfAbsent(initial.site(), initial);
    }
  }

  /** Opens a connection if the pair needs one. */
  private boolean usesLink(Incarnation from, Address to) {
    if (!noisy && !from.touched.get(to.index())) {
      return false;
    }
    if (open.containsKey(key(from.address, to))) {
      return true;
    }
    Incarnation peer = running[to.index()];
    if (peer != null && from.knows(peer)) {
      if (!disturbed(from.address, to)) {
        from.touched.clear(to.index());
        return false;
      }
      from.connect(peer);
      peer.connect(from);
      from.meet(peer);
      from.touched.set(to.index());
      peer.touched.set(from.address.index());
    }
    connection(from.address, to);
    return true;
  }

  /** The wire of every endpoint. */
  void transmit(Address to, Frame frame) {
    Connection connection = connection(frame.from(), to);
    Incarnation sender = requireNonNull(running[frame.from().index()]);
    Incarnation addressee = running[to.index()];
    long delay = frame.from().delayTo(to, network);
    faults.copies(
        frameKey(to, frame),
        jitter ->
            time.deliverAfter(
                delay + jitter,
                new VirtualTime.Delivery() {
                  @Override
                  void arrive() {
                    Message message = frame.message();
                    if (!connection.closed) {
                      receive(to, frame);
                    } else if (message != null && addressee != null) {
                      // A connection closes only when no frame on its way is a repeat.
                      deliver(sender, addressee, message);
                    }
                  }
                }));
  }

  private long frameKey(Address to, Frame frame) {
    long path = (long) frame.from().index() * running.length + to.index();
    return HashCommon.murmurHash3(HashCommon.murmurHash3(time.now()) + path) + frame.sequence();
  }

  /** The peers that had met it go on addressing it, until they hear from its successor. */
  void crashed(Incarnation service) {
    int index = service.address.index();
    for (Incarnation peer : running) {
      if (peer != null) {
        boolean ofBroker =
            service.address.equals(Address.BROKER) || peer.address.equals(Address.BROKER);
        boolean met = ofBroker ? peer.knows(service) : peer.met.get(index);
        if (met && !open.containsKey(key(peer.address, service.address))) {
          peer.connect(service);
        }
        peer.met.clear(index);
        peer.touched.set(index);
        if (service.address.role() == Address.Role.BALANCER
            && peer.address.role() == Address.Role.NODE) {
          peer.strangers.set(index);
        }
      }
    }
    // Nobody hears a heartbeat until the broker is back.
    if (!service.address.equals(Address.BROKER)) {
      ticker.needRecovery();
    }
  }

  void restarted(Incarnation service) {
    restartQuiet(pair -> pair.one.equals(service.address) || pair.other.equals(service.address));
    service.touched.set(0, running.length);
    service.strangers.set(0, running.length);
    if (service.address.equals(Address.BROKER)) {
      // It has yet to find out what was lost while it was down.
      ticker.needRecovery();
    } else {
      ticker.needHeartbeats();
    }
  }

  void networkChanged() {
    for (Set<Address> side : faults.partitions()) {
      BitSet inside = new BitSet();
      side.forEach(service -> inside.set(service.index()));
      touch(inside);
    }
    noisy = faults.noise() != null;
    restartQuiet(connection -> true);
    if (noisy || !faults.partitions().isEmpty()) {
      ticker.needRecovery();
    } else {
      ticker.needHeartbeats();
    }
  }

  /** After each tick: closes the connections that are no longer needed. */
  void review() {
    if (noisy) {
      // Noise loses heartbeats too, so it matters even while nothing else is sent.
      ticker.needRecovery();
    }
    open.values().removeIf(this::review);
  }

  /** Returns whether it has closed the connection. */
  private boolean review(Connection connection) {
    Incarnation one = running[connection.one.index()];
    Incarnation other = running[connection.other.index()];
    boolean broken = one == null || other == null || disturbed(connection.one, connection.other);
    if (!broken && (recovering(one, connection.other) || recovering(other, connection.one))) {
      connection.quietTicks = 0;
      ticker.needHeartbeats();
    }
    if (connection.quietTicks <= recovery.lostAfter()) {
      connection.quietTicks++;
      ticker.needTick();
    } else if (one != null && other != null && !broken) {
      close(connection, one, other);
    }
    return connection.closed;
  }

  private boolean disturbed(Address one, Address other) {
    return noisy || faults.separates(one, other);
  }

  private static boolean recovering(@Nullable Incarnation service, Address peer) {
    return service != null && service.endpoint.recovering(peer);
  }

  private void close(Connection connection, Incarnation one, Incarnation other) {
    connection.closed = true;
    // If one has restarted and they have not spoken since, the other keeps its outdated link.
    if (one.connectedTo(other) && other.connectedTo(one)) {
      one.meet(other);
      one.endpoint.disconnect(other.address);
      other.endpoint.disconnect(one.address);
    }
    readStoreAgain(one, other);
    readStoreAgain(other, one);
  }

  private static void readStoreAgain(Incarnation reader, Incarnation peer) {
    if (peer.address.role() == Address.Role.NODE) {
      reader.lastStored.remove(peer.address.site());
    }
  }

  private void sendOverLink(Incarnation from, Address to, Message message) {
    Incarnation peer = running[to.index()];
    boolean atRisk =
        peer == null
            || disturbed(from.address, to)
            || (!from.connectedTo(peer) && from.endpoint.peerIncarnation(to) != 0);
    // A transfer waits for the answer to its check, and asks again only at a heartbeat.
    boolean routine = message.routine() && !(message instanceof Message.SourceCheck);
    if (atRisk ? !routine : !from.connectedTo(requireNonNull(peer))) {
      connection(from.address, to).quietTicks = 0;
      ticker.needTick();
    }
    // The links alone make up for a lost report, and keep what is for the next broker.
    boolean linksSuffice =
        message instanceof ToBalancer.Report || (peer == null && to.equals(Address.BROKER));
    if (atRisk && !routine && !linksSuffice) {
      if (message.carriesJob() || message instanceof Message.SourceCheck) {
        ticker.needRecovery();
      } else {
        ticker.needHeartbeats();
      }
    }
    from.endpoint.send(to, message);
  }

  private void receive(Address to, Frame frame) {
    Incarnation receiver = running[to.index()];
    if (receiver != null && !faults.separates(frame.from(), to)) {
      receiver.endpoint.receive(frame);
    }
  }

  private void deliver(Incarnation from, Incarnation to, Message message) {
    if (!to.crashed) {
      if (!from.crashed) {
        from.meet(to);
      }
      to.receive(from.address, message);
    } else if (!from.crashed) {
      // The message is lost. This stands in for it in the sender's link, which waits for an answer.
      send(from, to.address, new Message.Ping());
    }
  }

  /** Whatever these connections lost must show at their ends before they may close. */
  private void restartQuiet(Predicate<Connection> affected) {
    open.values().stream().filter(affected).forEach(connection -> connection.quietTicks = 0);
  }

  /** Marks every path that has an end among these services. */
  private void touch(BitSet services) {
    for (Incarnation service : running) {
      if (service != null && services.get(service.address.index())) {
        service.touched.set(0, running.length);
      } else if (service != null) {
        service.touched.or(services);
      }
    }
  }

  private Connection connection(Address one, Address other) {
    Connection connection = open.get(key(one, other));
    if (connection == null) {
      connection = new Connection(one, other);
      open.put(key(one, other), connection);
      ticker.needTick();
    }
    return connection;
  }

  private long key(Address one, Address other) {
    return (long) Math.min(one.index(), other.index()) * running.length
        + Math.max(one.index(), other.index());
  }
}
