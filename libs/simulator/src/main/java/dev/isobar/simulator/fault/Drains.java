package dev.isobar.simulator.fault;

import java.util.Map;
import java.util.TreeMap;

/** An operator's drains and resumptions. One that finds the broker down is said again. */
public final class Drains {
  /** The way to the broker. */
  public interface Line {
    /** Returns whether the broker heard it. */
    boolean tell(int site, boolean drained);
  }

  private final Line broker;
  private final Map<Integer, Boolean> unheard = new TreeMap<>();

  public Drains(Line broker) {
    this.broker = broker;
  }

  public void say(int site, boolean drained) {
    unheard.put(site, drained);
    repeat();
  }

  /** To be called whenever the broker may be back. */
  public void repeat() {
    unheard.entrySet().removeIf(drain -> broker.tell(drain.getKey(), drain.getValue()));
  }
}
