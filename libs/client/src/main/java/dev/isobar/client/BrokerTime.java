package dev.isobar.client;

import java.io.IOException;
import java.util.concurrent.TimeUnit;

/**
 * The model time of a broker in another process. It asks again now and then, since the broker's
 * clock may slow down or be set anew.
 */
public final class BrokerTime implements TimeSource {
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final BrokerClient broker;
  private FederationInfo latest;
  private long askedAt = System.nanoTime();

  public BrokerTime(BrokerClient broker) throws IOException, InterruptedException {
    this.broker = broker.withoutRetries();
    this.latest = broker.federation();
  }

  @Override
  public long now() {
    return mapping().now();
  }

  @Override
  public long nanosUntil(long time) {
    return Math.min(FRESH_NANOS, mapping().nanosUntil(time));
  }

  @Override
  public synchronized double speed() {
    return latest.speed();
  }

  @Override
  public synchronized ModelClock mapping() {
    if (System.nanoTime() - askedAt > FRESH_NANOS) {
      try {
        latest = broker.federation();
      } catch (IOException away) {
        // The last answer serves until the broker is back.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      askedAt = System.nanoTime();
    }
    return latest.clock();
  }
}
