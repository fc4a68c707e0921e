package dev.isobar.simulator.fault;

import java.util.Map;
import java.util.TreeMap;

/** An operator's drains and resumptions. One that finds the broker down is repeated later. */
public final class Drains {
  /** Passes a drain or a resumption to the broker. */
  public interface BrokerConnection {
    /** Returns whether the broker was up to receive it. */
    boolean tell(int site, boolean drained);
  }

  private final BrokerConnection broker;
  private final Map<Integer, Boolean> pending = new TreeMap<>();

  public Drains(BrokerConnection broker) {
    this.broker = broker;
  }

  public void say(int site, boolean drained) {
    pending.put(site, drained);
    repeat();
  }

  /** To be called whenever the broker may be back. */
  public void repeat() {
    pending.entrySet().removeIf(drain -> broker.tell(drain.getKey(), drain.getValue()));
  }
}
