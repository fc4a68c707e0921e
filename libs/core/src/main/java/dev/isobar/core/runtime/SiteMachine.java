package dev.isobar.core.runtime;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.FencingToken;
import dev.isobar.core.message.Message;
import dev.isobar.core.message.Reading;
import dev.isobar.core.message.ToBroker;
import java.util.List;

/** A balancer or a node: a machine that holds jobs for the broker and reports to it. */
public abstract class SiteMachine implements Machine {
  protected final Environment environment;
  private long ticks;

  protected SiteMachine(Environment environment) {
    this.environment = environment;
  }

  public abstract Reading reading();

  /** The jobs that it holds now. */
  public abstract List<FencingToken> holds();

  protected abstract void stop(FencingToken stamp);

  protected abstract void handle(Address from, Message message);

  /** Called after each heartbeat, for what else is sent as often. */
  protected void heartbeatSent() {}

  @Override
  public final void receive(Address from, Message message) {
    if (message instanceof Message.Stop stop) {
      stop(stop.stamp());
    } else if (message instanceof Message.Poll) {
      sendHeartbeat();
    } else {
      handle(from, message);
    }
  }

  @Override
  public void tick() {
    if (ticks++ % Recovery.TICKS_PER_HEARTBEAT == 0) {
      sendHeartbeat();
    }
  }

  private void sendHeartbeat() {
    environment.send(Address.BROKER, new ToBroker.Heartbeat(reading(), holds()));
    heartbeatSent();
  }
}
