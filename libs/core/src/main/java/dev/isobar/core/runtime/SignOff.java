package dev.isobar.core.runtime;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.ToBroker;

/**
 * The planned stop of a node or a balancer. The machine tells the broker, hands its work over, and
 * waits until it holds nothing or its grace is over. It stays a few ticks more, to turn away jobs
 * that were already on their way to it, and then sends its last reading.
 */
final class SignOff {
  private final SiteMachine machine;
  private final Environment environment;
  private final Recovery recovery;
  private final long graceTicks;
  private final Runnable whenOver;
  private long ticks;
  private long emptyTicks;
  private long ticksSinceAccepted;
  private boolean accepted;
  private boolean complete;
  private boolean over;

  SignOff(SiteMachine machine, Recovery recovery, long graceTicks, Runnable whenOver) {
    this.machine = machine;
    this.environment = machine.environment;
    this.recovery = recovery;
    this.graceTicks = graceTicks;
    this.whenOver = whenOver;
  }

  void start() {
    environment.announceLeaving();
    // First, so that the broker does not send back what is handed over.
    tellBroker();
    machine.handOver();
  }

  void tick() {
    // The first tick may come at once, so it does not count toward the grace.
    boolean graceOver = ticks++ >= graceTicks;
    if (graceOver) {
      machine.endGrace();
    }
    emptyTicks = graceOver || machine.holds().isEmpty() ? emptyTicks + 1 : 0;
    ticksSinceAccepted += accepted ? 1 : 0;
    // Long enough for a message that was lost to be sent once more.
    if (!complete && Math.min(emptyTicks, ticksSinceAccepted) > recovery.resendAfter()) {
      complete = true;
      tellBroker();
    }
    if (emptyTicks >= recovery.lostAfter()) {
      // No broker answers. The next one recovers the jobs as after a crash.
      finish();
    }
  }

  void fromBroker(Message message) {
    if (message instanceof Message.SignOffAccepted answer
        && answer.incarnation() == environment.incarnation()) {
      accepted = true;
      if (answer.complete()) {
        finish();
      }
    } else if (message instanceof Message.LinkChanged link && link.up()) {
      // An answer may have been lost with the last broker.
      tellBroker();
    }
  }

  private void tellBroker() {
    environment.send(Address.BROKER, new ToBroker.SignOff(machine.reading(), complete));
  }

  private void finish() {
    if (!over) {
      over = true;
      whenOver.run();
    }
  }
}
