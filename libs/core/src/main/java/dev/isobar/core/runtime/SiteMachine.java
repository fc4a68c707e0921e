package dev.isobar.core.runtime;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.ToBroker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A balancer or a node: a machine that holds jobs for the broker and reports to it. */
public abstract class SiteMachine implements Machine {
  protected final Environment environment;
  private long ticks;
  private @Nullable SignOff signOff;

  protected SiteMachine(Environment environment) {
    this.environment = environment;
  }

  public abstract Reading reading();

  /** The jobs that it holds now. */
  public abstract List<FencingToken> holds();

  /**
   * Begins a planned stop. Call it once.
   *
   * @param graceTicks how long work that cannot move may run on
   * @param whenOver called when the machine may be shut down, at most {@link Recovery#lostAfter}
   *     ticks after the grace
   */
  public final void signOff(Recovery recovery, long graceTicks, Runnable whenOver) {
    signOff = new SignOff(this, recovery, graceTicks, whenOver);
    signOff.start();
  }

  protected final boolean signingOff() {
    return signOff != null;
  }

  /** At the start of a planned stop: gives the broker every job that can move. */
  protected abstract void handOver();

  /** At each tick after the grace of a planned stop: ends what could not move. */
  protected void endGrace() {}

  protected abstract void stop(FencingToken stamp);

  protected abstract void handle(Address from, Message message);

  /** Called after each heartbeat, for what else is sent as often. */
  protected void heartbeatSent() {}

  @Override
  public final void receive(Address from, Message message) {
    if (signOff != null && from.equals(Address.BROKER)) {
      signOff.fromBroker(message);
    }
    if (message instanceof Message.Stop stop) {
      stop(stop.stamp());
    } else if (message instanceof Message.Poll) {
      sendHeartbeat();
    } else if (message instanceof Message.Leaving && from.equals(Address.BROKER)) {
      // The next broker takes this, and need not wait for the regular one.
      sendHeartbeat();
    } else {
      handle(from, message);
    }
  }

  @Override
  public void tick() {
    if (signOff != null) {
      signOff.tick();
    }
    if (ticks++ % Recovery.TICKS_PER_HEARTBEAT == 0) {
      sendHeartbeat();
    }
  }

  private void sendHeartbeat() {
    environment.send(Address.BROKER, new ToBroker.Heartbeat(reading(), holds()));
    heartbeatSent();
  }
}
