package dev.isobar.kit.host;

import dev.isobar.core.link.Frame;
import dev.isobar.core.message.Address;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/**
 * Bare acknowledgements that wait, for one tick at most, to go in the answer to their peer's next
 * request. Load reports flow one way between every pair of sites, so each would otherwise cost a
 * second request. A message is then acknowledged within two ticks, and is repeated at the third.
 */
final class HeldAcknowledgements {
  private final Map<Address, Frame> held = new ConcurrentHashMap<>();

  /** Returns whether it keeps these frames. The broker's links are few, and never wait. */
  boolean offer(Address to, List<FrameBatch.Sent> frames) {
    Frame first = frames.get(0).frame();
    boolean betweenSites = !to.equals(Address.BROKER) && !first.from().equals(Address.BROKER);
    if (betweenSites && frames.size() == 1 && first.message() == null) {
      held.put(to, first);
      return true;
    }
    // Every frame acknowledges all that came before it.
    held.remove(to);
    return false;
  }

  /** May be called from any thread. */
  Optional<Frame> take(Address peer) {
    return Optional.ofNullable(held.remove(peer));
  }

  void takeAll(BiConsumer<Address, Frame> taker) {
    for (Address peer : held.keySet()) {
      take(peer).ifPresent(frame -> taker.accept(peer, frame));
    }
  }
}
