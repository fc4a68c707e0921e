package dev.isobar.core.transfer;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.model.Time;
import dev.isobar.core.runtime.Environment;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A site that is being read from, where nodes can fail. Its node is asked whether it is there when
 * a transfer begins and at each tick. A transfer ends only once the last question before its end is
 * answered, and stands still while the node is known to be silent.
 */
final class Source {
  private record Unconfirmed(Transfer transfer, long askedAt) {}

  private final Environment environment;
  private final Address node;
  private final Set<Transfer> moving = new LinkedHashSet<>();
  private final ArrayDeque<Unconfirmed> unconfirmed = new ArrayDeque<>();
  private long askedAt = Time.UNSET;
  private long answeredUpTo = Time.UNSET;
  private boolean silent;

  Source(Environment environment, int site) {
    this.environment = environment;
    this.node = Address.node(site);
  }

  boolean silent() {
    return silent;
  }

  void add(Transfer transfer) {
    moving.add(transfer);
    ask();
  }

  void remove(Transfer transfer) {
    moving.remove(transfer);
  }

  /** All of a transfer's data has passed its link. */
  void carried(Transfer transfer) {
    moving.remove(transfer);
    if (answeredUpTo >= askedAt) {
      transfer.complete();
    } else {
      unconfirmed.add(new Unconfirmed(transfer, askedAt));
    }
  }

  void tick() {
    if (!moving.isEmpty() || !unconfirmed.isEmpty()) {
      ask();
    }
  }

  void answered(long question) {
    answeredUpTo = Math.max(answeredUpTo, question);
    while (!unconfirmed.isEmpty() && unconfirmed.getFirst().askedAt() <= question) {
      unconfirmed.removeFirst().transfer().complete();
    }
  }

  void setSilent(boolean nowSilent) {
    silent = nowSilent;
    moving.forEach(Transfer::update);
  }

  private void ask() {
    if (!silent && answeredUpTo >= askedAt && environment.surelyReaches(node)) {
      // Faults that are elsewhere must not cost this transfer a round trip.
      return;
    }
    if (askedAt != environment.now()) {
      askedAt = environment.now();
      environment.send(node, new Message.SourceCheck(askedAt));
    }
  }
}
