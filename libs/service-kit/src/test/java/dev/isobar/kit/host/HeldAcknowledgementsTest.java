package dev.isobar.kit.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.core.link.Frame;
import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HeldAcknowledgementsTest {
  private static final Address SELF = Address.balancer(0);
  private static final Address PEER = Address.node(1);
  private static final Frame BARE = new Frame(SELF, 1, 1, 0, 1, 7, null);
  private static final Frame PING = new Frame(SELF, 1, 1, 1, 1, 7, new Message.Ping());

  private final HeldAcknowledgements held = new HeldAcknowledgements();

  @Test
  void eachLeavesOnceInAnAnswerOrAtTheTick() {
    Address silent = Address.node(2);
    assertThat(held.offer(PEER, sent(BARE))).isTrue();
    assertThat(held.offer(silent, sent(BARE))).isTrue();

    assertThat(held.take(PEER)).contains(BARE);
    List<Address> atTick = new ArrayList<>();
    held.takeAll((peer, frame) -> atTick.add(peer));

    assertThat(atTick).containsExactly(silent);
    assertThat(held.take(silent)).isEmpty();
  }

  @Test
  void aMessageNeverWaitsAndReplacesTheAcknowledgement() {
    held.offer(PEER, sent(BARE));

    assertThat(held.offer(PEER, sent(PING))).isFalse();
    assertThat(held.offer(PEER, sent(BARE, PING))).isFalse();
    assertThat(held.take(PEER)).isEmpty();
  }

  @Test
  void theBrokersLinksNeverWait() {
    assertThat(held.offer(Address.BROKER, sent(BARE))).isFalse();
    assertThat(held.offer(PEER, sent(new Frame(Address.BROKER, 1, 1, 0, 1, 7, null)))).isFalse();
  }

  private static List<FrameBatch.Sent> sent(Frame... frames) {
    return Stream.of(frames).map(frame -> new FrameBatch.Sent(0, frame)).toList();
  }
}
