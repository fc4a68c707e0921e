package dev.isobar.core.link;

import dev.isobar.core.Bench;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.message.Usage;
import dev.isobar.core.runtime.Machine;
import dev.isobar.core.runtime.Recovery;
import java.util.List;
import java.util.function.BiConsumer;

/** A machine that only passes on what its endpoint delivers. */
record Peer(BiConsumer<Address, Message> receiver) implements Machine {
  /** In ticks: send again after 2, report the link down after 4, give a message up after 6. */
  static final Recovery RECOVERY = new Recovery(2, 4, 6);

  static final Message HEARTBEAT =
      new ToBroker.Heartbeat(new Reading(1, 0, Usage.NONE, 0, null), List.of());

  static Endpoint start(
      Address self, long incarnation, Wire wire, BiConsumer<Address, Message> receiver) {
    Endpoint endpoint = new Endpoint(self, incarnation, new Bench(self), wire, RECOVERY);
    endpoint.start(new Peer(receiver));
    return endpoint;
  }

  /** Tells each endpoint the other's incarnation, and uses no sequence number. */
  static void introduce(Endpoint one, Endpoint other) {
    one.receive(new Frame(other.self(), other.incarnation(), 0, 0, 1, 0, null));
    other.receive(new Frame(one.self(), one.incarnation(), 0, 0, 1, 0, null));
  }

  static void tick(Endpoint endpoint, int times) {
    for (int tick = 0; tick < times; tick++) {
      endpoint.tick();
    }
  }

  static Message message(Object text) {
    return new ToBroker.Remark(FencingToken.last(1), text.toString());
  }

  @Override
  public void start() {}

  @Override
  public void receive(Address from, Message message) {
    receiver.accept(from, message);
  }

  @Override
  public void tick() {}
}
