package dev.isobar.broker;

import dev.isobar.core.broker.Broker;
import dev.isobar.core.broker.Meters;
import dev.isobar.core.broker.SiteState;
import dev.isobar.core.message.Address;
import dev.isobar.kit.host.Host;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Brings the meters up to date. Callers that come together share one round of heartbeats. */
final class SitePoll {
  private static final long TIMEOUT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(3);

  private final Host host;
  private final Broker broker;
  private final Meters meters;
  private final int sites;
  private long lastBegan = System.nanoTime();

  SitePoll(Host host, Broker broker, Meters meters, int sites) {
    this.host = host;
    this.broker = broker;
    this.meters = meters;
    this.sites = sites;
  }

  /** Returns when each site that is alive has reported, or after half a second. */
  void refresh() {
    long asked = System.nanoTime();
    synchronized (this) {
      if (lastBegan - asked > 0) {
        return;
      }
      lastBegan = System.nanoTime();
      List<Meters.Account> before =
          host.ask(
              1,
              () -> {
                broker.poll();
                return meters.save();
              });
      do {
        LockSupport.parkNanos(PAUSE_NANOS);
      } while (!host.ask(1, () -> allHeardSince(before))
          && System.nanoTime() - lastBegan < TIMEOUT_NANOS);
    }
  }

  @SuppressWarnings("ReferenceEquality") // A new reading may equal the last, while time stands.
  private boolean allHeardSince(List<Meters.Account> before) {
    return IntStream.range(0, sites)
        .filter(
            site ->
                broker.siteState(site) != SiteState.LOST
                    && broker.siteState(site) != SiteState.SUSPECT)
        .boxed()
        .flatMap(site -> Stream.of(Address.node(site), Address.balancer(site)))
        .filter(service -> !broker.hasStopped(service))
        .allMatch(service -> meters.account(service) != before.get(service.index()));
  }
}
