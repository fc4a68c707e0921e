package dev.isobar.kit.host;

import dev.isobar.core.message.Address;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** How late services have been for their timers and messages, in model time. Thread-safe. */
public final class Lateness {
  private static final int WINDOW_SECONDS = 10;

  /** The longest delay of late, and the service that had it. */
  public record Worst(Address service, long time) {}

  private record Reported(long time, long second) {}

  private final Address self;
  private final LongSupplier nanoTime;
  private final long[] ownBySecond = new long[WINDOW_SECONDS];
  private final Map<Address, Reported> peers = new HashMap<>();
  private long second;
  private long max;

  public Lateness(Address self, LongSupplier nanoTime) {
    this.self = self;
    this.nanoTime = nanoTime;
    this.second = TimeUnit.NANOSECONDS.toSeconds(nanoTime.getAsLong());
  }

  /** This service got to some work this long after it was due. */
  public synchronized void add(long time) {
    advance();
    int slot = Math.floorMod(second, WINDOW_SECONDS);
    ownBySecond[slot] = Math.max(ownBySecond[slot], time);
    max = Math.max(max, time);
  }

  /** Takes a peer's {@link #own}. */
  public synchronized void reported(Address peer, long time) {
    advance();
    peers.put(peer, new Reported(time, second));
    max = Math.max(max, time);
  }

  /** This service's longest in the last 10 s of wall time. */
  public synchronized long own() {
    advance();
    long longest = 0;
    for (long time : ownBySecond) {
      longest = Math.max(longest, time);
    }
    return longest;
  }

  /** Of this service, and the peers that have been heard from in that time. */
  public synchronized Worst worst() {
    Worst worst = new Worst(self, own());
    for (Map.Entry<Address, Reported> peer : peers.entrySet()) {
      Reported reported = peer.getValue();
      if (second - reported.second() < WINDOW_SECONDS && reported.time() > worst.time()) {
        worst = new Worst(peer.getKey(), reported.time());
      }
    }
    return worst;
  }

  /** The longest that has been added or reported at any time. */
  public synchronized long max() {
    return max;
  }

  private void advance() {
    long now = TimeUnit.NANOSECONDS.toSeconds(nanoTime.getAsLong());
    for (long past = Math.max(second, now - WINDOW_SECONDS) + 1; past <= now; past++) {
      ownBySecond[Math.floorMod(past, WINDOW_SECONDS)] = 0;
    }
    second = now;
  }
}
