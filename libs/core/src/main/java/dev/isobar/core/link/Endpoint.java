package dev.isobar.core.link;

import static java.util.Objects.requireNonNull;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.runtime.Clock;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.Recovery;
import dev.isobar.core.runtime.Timer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One machine's end of its links. Between two incarnations, messages arrive once and in order.
 *
 * <p>A message is kept and sent again until it is acknowledged. Messages to the broker are kept
 * across its restarts. Others are given up when the peer restarts or stays silent for too long: the
 * sender never takes a job back, since the peer may have it, and the broker recovers a job that
 * nobody claims. The machine is told of each such break by {@link Message.LinkChanged}. A peer that
 * has said that it is {@link Message.Leaving} keeps no job, so its successor gets what it did not
 * acknowledge.
 */
public final class Endpoint implements Environment {
  private static final int MAX_RESENT_PER_TICK = 5_000;

  private static final class Link {
    final Address peer;
    final Outbox outbox = new Outbox();
    Inbox inbox = new Inbox();
    long peerIncarnation;
    boolean owesAcknowledgement;
    boolean down;
    boolean peerLeaving;

    Link(Address peer) {
      this.peer = peer;
    }
  }

  private final Address self;
  private final long incarnation;
  private final Clock clock;
  private final Wire wire;
  private final Recovery recovery;
  private final Map<Address, Link> links = new LinkedHashMap<>();
  private @Nullable Machine machine;
  private long ticks;
  private long messagesSent;
  private boolean leaving;

  /** The incarnation must be above 0, and above that of any earlier run of this service. */
  public Endpoint(Address self, long incarnation, Clock clock, Wire wire, Recovery recovery) {
    this.self = self;
    this.incarnation = incarnation;
    this.clock = clock;
    this.wire = wire;
    this.recovery = recovery;
  }

  /** Names the machine that takes its messages, for a host that starts it by itself. */
  public void attach(Machine built) {
    machine = built;
  }

  /** Starts the machine that was built on this endpoint, and gives it its first tick. */
  public void start(Machine started) {
    attach(started);
    started.start();
    started.tick();
  }

  /** To be called once every {@link Recovery#TICK}, and never in a burst to catch up. */
  public void tick() {
    tickLinks();
    requireNonNull(machine).tick();
  }

  /** The part of a tick that acknowledges, repeats and gives up messages. */
  public void tickLinks() {
    ticks++;
    if (!links.isEmpty()) {
      for (Link link : List.copyOf(links.values())) {
        tick(link);
      }
    }
  }

  /**
   * Opens a link to an incarnation that the machine knows already, so it is told of no change. A
   * simulation has links only while it needs them.
   */
  public void connect(Address peer, long peerIncarnation) {
    link(peer).peerIncarnation = peerIncarnation;
  }

  /** Forgets a link. The peer must forget its end at the same time. */
  public void disconnect(Address peer) {
    links.remove(peer);
  }

  /** The newest incarnation of the peer that its link has seen, or 0. */
  public long peerIncarnation(Address peer) {
    Link link = links.get(peer);
    return link == null ? 0 : link.peerIncarnation;
  }

  /** Whether the link is down, or is sending a message again. */
  public boolean recovering(Address peer) {
    Link link = links.get(peer);
    return link != null && (link.down || link.outbox.hasSentBy(ticks - recovery.resendAfter()));
  }

  public void receive(Frame frame) {
    Link link = link(frame.from());
    if (frame.incarnation() < link.peerIncarnation) {
      return;
    }
    boolean cameUp = frame.incarnation() > link.peerIncarnation;
    if (cameUp) {
      onNewIncarnation(link, frame.incarnation());
    }
    if (frame.toIncarnation() == incarnation && link.outbox.acknowledge(frame.acknowledged())) {
      cameUp |= link.down;
    }
    // The broker's state survives a restart, so it also takes frames for an earlier incarnation.
    boolean forMe =
        frame.toIncarnation() == incarnation
            || frame.toIncarnation() == 0
            || self.equals(Address.BROKER);
    if (forMe) {
      cameUp |= link.inbox.skipBelow(frame.floor());
    }
    if (cameUp) {
      link.down = false;
      deliver(link, new Message.LinkChanged(true));
    }
    link.owesAcknowledgement |= frame.sequence() > 0;
    if (forMe) {
      deliverInOrder(link, frame);
    }
  }

  @Override
  public void send(Address to, Message message) {
    Link link = link(to);
    if (message instanceof ToBroker.Heartbeat) {
      transmit(link, 0, message);
    } else {
      messagesSent += message.routine() ? 0 : 1;
      transmit(link, link.outbox.add(message, ticks), message);
    }
  }

  @Override
  public void announceLeaving() {
    leaving = true;
    List.copyOf(links.keySet()).forEach(peer -> send(peer, new Message.Leaving()));
  }

  private void onNewIncarnation(Link link, long peerIncarnation) {
    boolean restarted = link.peerIncarnation != 0;
    link.peerIncarnation = peerIncarnation;
    link.inbox = new Inbox();
    if (restarted && !link.peerLeaving && !link.peer.equals(Address.BROKER)) {
      link.outbox.expire(ticks);
    }
    link.peerLeaving = false;
    if (leaving) {
      link.outbox.add(new Message.Leaving(), ticks);
    }
    // Sent again at once, so that newer messages do not wait behind a gap.
    resend(link, ticks, MAX_RESENT_PER_TICK);
  }

  private void deliverInOrder(Link link, Frame frame) {
    Message message = frame.message();
    if (message != null && frame.sequence() == 0) {
      deliver(link, message);
    } else if (message != null) {
      link.inbox.offer(frame.sequence(), message);
    }
    for (Message next = link.inbox.poll(); next != null; next = link.inbox.poll()) {
      deliver(link, next);
    }
  }

  private void tick(Link link) {
    if (!link.down && link.outbox.hasSentBy(ticks - recovery.suspectAfter())) {
      link.down = true;
      deliver(link, new Message.LinkChanged(false));
    }
    if (!link.peer.equals(Address.BROKER)) {
      link.outbox.expire(ticks - recovery.lostAfter());
    }
    if (link.down && link.outbox.isEmpty()) {
      link.outbox.add(new Message.Ping(), ticks);
    }
    if (link.down) {
      resend(link, ticks, 1);
    } else {
      resend(link, ticks - recovery.resendAfter(), MAX_RESENT_PER_TICK);
    }
    if (link.owesAcknowledgement) {
      transmit(link, 0, null);
    }
  }

  private void resend(Link link, long sentBy, int limit) {
    int resent = 0;
    for (Outbox.Entry entry : link.outbox.entries()) {
      if (entry.tick() > sentBy || resent++ == limit) {
        return;
      }
      transmit(link, entry.sequence(), entry.message());
    }
  }

  private void transmit(Link link, long sequence, @Nullable Message message) {
    link.owesAcknowledgement = false;
    wire.transmit(
        link.peer,
        new Frame(
            self,
            incarnation,
            link.peerIncarnation,
            sequence,
            link.outbox.floor(),
            link.inbox.handled(),
            message));
  }

  private void deliver(Link link, Message message) {
    link.peerLeaving |= message instanceof Message.Leaving;
    requireNonNull(machine).receive(link.peer, message);
  }

  private Link link(Address peer) {
    return links.computeIfAbsent(peer, Link::new);
  }

  @Override
  public Address self() {
    return self;
  }

  @Override
  public long incarnation() {
    return incarnation;
  }

  @Override
  public long messagesSent() {
    return messagesSent;
  }

  @Override
  public long now() {
    return clock.now();
  }

  @Override
  public void at(long time, Timer timer) {
    clock.at(time, timer);
  }

  @Override
  public void defer(Runnable action) {
    clock.defer(action);
  }

  @Override
  public <T> void offload(Callable<T> work, Consumer<T> answered, Consumer<Exception> failed) {
    clock.offload(work, answered, failed);
  }
}
