package dev.isobar.core.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.Bench;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.ToBroker;
import dev.isobar.core.runtime.Machine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What takes more frames than a script can show. */
class EndpointTest {
  private static final Message MESSAGE = Peer.message("x");

  private final List<Frame> toBroker = new ArrayList<>();
  private final List<Frame> toNode = new ArrayList<>();
  private final List<Message> received = new ArrayList<>();
  private final Endpoint node =
      Peer.start(Address.node(0), 1, (to, frame) -> toBroker.add(frame), (from, message) -> {});
  private final Endpoint broker =
      Peer.start(
          Address.BROKER,
          1,
          (to, frame) -> toNode.add(frame),
          (from, message) -> {
            if (message instanceof ToBroker.Remark) {
              received.add(message);
            }
          });

  @Test
  void messagesArriveOnceAndInOrderOverAWireThatLosesRepeatsAndReorders() {
    List<Message> sent = IntStream.range(0, 200).mapToObj(Peer::message).toList();
    Random random = new Random(1);
    for (int tick = 0; tick < 2 * sent.size(); tick++) {
      if (tick < sent.size()) {
        node.send(Address.BROKER, sent.get(tick));
      }
      node.tick();
      broker.tick();
      deliverBadly(toBroker, broker, random);
      deliverBadly(toNode, node, random);
    }
    assertThat(received).isEqualTo(sent);
  }

  @Test
  void heartbeatsPollsAndRepeatsAreNotCountedAsMessages() {
    node.send(Address.BROKER, MESSAGE);
    node.send(Address.BROKER, MESSAGE);
    node.send(Address.BROKER, Peer.HEARTBEAT);
    node.send(Address.BROKER, new Message.Poll());
    Peer.tick(node, 3);
    assertThat(node.messagesSent()).isEqualTo(2);
  }

  @Test
  void atMost5000MessagesAreSentAgainInOneTick() {
    send(5_001);
    toBroker.clear();
    Peer.tick(node, Peer.RECOVERY.resendAfter());
    assertThat(toBroker.size()).isEqualTo(5_000);
  }

  @Test
  void aReceiverKeeps20000EarlyMessagesAndStillTakesTheOneThatItWaitsFor() {
    send(20_002);
    toBroker.stream().skip(1).forEach(broker::receive);
    broker.receive(toBroker.get(0));
    assertThat(received.size()).isEqualTo(20_001);
  }

  @Test
  void aSenderKeeps200000MessagesAndThenGivesUpTheOldest() {
    send(200_001);
    assertThat(toBroker.get(199_999).floor()).isEqualTo(1);
    assertThat(toBroker.get(200_000).floor()).isEqualTo(2);
  }

  @Test
  void aMachineGetsItsFirstTickAtOnceSoThatItsHeartbeatIsNotLate() {
    Endpoint endpoint =
        new Endpoint(
            Address.node(0),
            1,
            new Bench(Address.node(0)),
            (to, frame) -> toBroker.add(frame),
            Peer.RECOVERY);
    endpoint.start(
        new Machine() {
          @Override
          public void start() {}

          @Override
          public void receive(Address from, Message message) {}

          @Override
          public void tick() {
            endpoint.send(Address.BROKER, Peer.HEARTBEAT);
          }
        });
    assertThat(toBroker).extracting(Frame::message).containsExactly(Peer.HEARTBEAT);
  }

  @Test
  void slowWorkIsHandedToTheHostsClock() {
    Bench clock = new Bench(Address.BROKER);
    Endpoint endpoint = new Endpoint(Address.BROKER, 1, clock, (to, frame) -> {}, Peer.RECOVERY);
    endpoint.offload(() -> MESSAGE, received::add, failure -> {});
    clock.advanceTo(0);
    assertThat(received).containsExactly(MESSAGE);
  }

  @Test
  void earlyMessagesThatTheSenderGivesUpNoLongerTakeRoom() {
    send(20_001);
    toBroker.stream().skip(1).forEach(broker::receive);
    for (long sequence : List.of(20_003L, 20_002L)) {
      broker.receive(new Frame(node.self(), 1, 1, sequence, 20_002, 0, MESSAGE));
    }
    assertThat(received).hasSize(2);
  }

  private void send(int messages) {
    for (int sent = 0; sent < messages; sent++) {
      node.send(Address.BROKER, MESSAGE);
    }
  }

  /** Each frame arrives with a chance of 0.6, and stays on the wire with a chance of 0.3. */
  private static void deliverBadly(List<Frame> wire, Endpoint to, Random random) {
    List<Frame> frames = new ArrayList<>(wire);
    wire.removeIf(frame -> random.nextDouble() >= 0.3);
    Collections.shuffle(frames, random);
    frames.stream().filter(frame -> random.nextDouble() < 0.6).forEach(to::receive);
  }
}
