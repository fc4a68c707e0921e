package dev.isobar.core;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.runtime.Environment;
import dev.isobar.core.runtime.Timer;
import dev.isobar.core.runtime.TimerQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** An environment that a test steps by hand, and that keeps what a machine sends. */
public final class Bench implements Environment {
  /** One message on its way. */
  public record Sent(Address to, Message message) {}

  private final Address self;
  private final ArrayDeque<Runnable> deferred = new ArrayDeque<>();
  private final List<Sent> sent = new ArrayList<>();
  private final TimerQueue timers = new TimerQueue();
  private long now;

  public Bench(Address self) {
    this.self = self;
  }

  /** Ends the instant, and returns the messages of this type sent since the last call. */
  public <M extends Message> List<M> take(Class<M> type) {
    return takeAll().stream().map(Sent::message).filter(type::isInstance).map(type::cast).toList();
  }

  /** Ends the instant, and returns all that was sent since the last call. */
  public List<Sent> takeAll() {
    advanceTo(now);
    List<Sent> all = List.copyOf(sent);
    sent.clear();
    return all;
  }

  /** Runs the timers and deferred actions up to and including this time. */
  public void advanceTo(long time) {
    while (!deferred.isEmpty() || timers.nextTime() <= time) {
      if (deferred.isEmpty() || timers.nextTime() == now) {
        now = timers.nextTime();
        timers.ringNext();
      } else {
        deferred.removeFirst().run();
      }
    }
    now = time;
  }

  @Override
  public Address self() {
    return self;
  }

  @Override
  public long incarnation() {
    return 1;
  }

  @Override
  public void send(Address to, Message message) {
    sent.add(new Sent(to, message));
  }

  @Override
  public long messagesSent() {
    return 0;
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public void at(long time, Timer timer) {
    timers.add(Math.max(now, time), timer);
  }

  @Override
  public void defer(Runnable action) {
    deferred.addLast(action);
  }
}
