package dev.isobar.core.link;

import dev.isobar.core.message.Message;
import java.util.ArrayDeque;

/** The messages to one peer that it has not acknowledged, oldest first. */
final class Outbox {
  /** Past this the oldest message is given up; the broker recovers any job that it carried. */
  private static final int CAPACITY = 200_000;

  record Entry(long sequence, long tick, Message message) {}

  private final ArrayDeque<Entry> entries = new ArrayDeque<>();
  private long nextSequence = 1;

  long add(Message message, long tick) {
    if (entries.size() == CAPACITY) {
      entries.removeFirst();
    }
    entries.addLast(new Entry(nextSequence, tick, message));
    return nextSequence++;
  }

  long floor() {
    return entries.isEmpty() ? nextSequence : entries.getFirst().sequence();
  }

  /** Returns whether that removed any message. */
  boolean acknowledge(long sequence) {
    long before = floor();
    while (!entries.isEmpty() && entries.getFirst().sequence() <= sequence) {
      entries.removeFirst();
    }
    return floor() > before;
  }

  /** Gives up what was first sent at or before this tick. */
  void expire(long tick) {
    while (hasSentBy(tick)) {
      entries.removeFirst();
    }
  }

  /** Whether any message was first sent at or before this tick. */
  boolean hasSentBy(long tick) {
    return !entries.isEmpty() && entries.getFirst().tick() <= tick;
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  Iterable<Entry> entries() {
    return entries;
  }
}
