package dev.isobar.kit.wire;

import dev.isobar.core.message.Address;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Where the other services listen. Each batch says where its sender is, so the broker comes to know
 * them all. A site's service that misses any asks the broker for the whole list.
 */
public final class Directory {
  public static final String PATH = "/internal/directory";

  /** While many sites start, each misses most of the others, and tries them all again and again. */
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** Where one incarnation of a service listens. */
  public record Listing(Address service, long incarnation, URI url) {}

  /** Asks a broker for its listings. */
  interface Source {
    List<Listing> fetch(URI broker) throws IOException;
  }

  private final Map<Address, Listing> listings = new ConcurrentHashMap<>();
  private final Set<Address> stale = ConcurrentHashMap.newKeySet();
  private final List<URI> brokers;
  private final Source source;
  private final LongSupplier nanoTime;
  private volatile int activeBroker;
  private long nextFetch;

  /** Of several brokers, one is active. The broker's own directory is given none. */
  Directory(List<URI> brokers, Source source, LongSupplier nanoTime) {
    this.brokers = List.copyOf(brokers);
    this.source = source;
    this.nanoTime = nanoTime;
    this.nextFetch = nanoTime.getAsLong();
  }

  public List<Listing> listings() {
    return List.copyOf(listings.values());
  }

  void learn(Listing listing) {
    listings.merge(
        listing.service(),
        listing,
        (old, fresh) -> fresh.incarnation() >= old.incarnation() ? fresh : old);
    stale.remove(listing.service());
  }

  URI find(Address service) throws IOException {
    if (service.equals(Address.BROKER)) {
      return brokers.get(activeBroker);
    }
    // A stale one is trusted again first, so that an absent broker does not keep two sites apart.
    if (!brokers.isEmpty() && (stale.remove(service) || !listings.containsKey(service))) {
      fetch();
    }
    Listing listing = listings.get(service);
    if (listing == null) {
      throw new IOException("it has not joined");
    }
    return listing.url();
  }

  /** The service did not answer there: it may have moved, or a standby may have taken over. */
  void failed(Address service, URI url) {
    if (service.equals(Address.BROKER)) {
      activeBroker = (brokers.indexOf(url) + 1) % brokers.size();
    } else {
      stale.add(service);
    }
  }

  /** Callers that come together share one request. */
  private synchronized void fetch() throws IOException {
    if (nanoTime.getAsLong() - nextFetch >= 0) {
      try {
        source.fetch(brokers.get(activeBroker)).forEach(this::learn);
      } finally {
        nextFetch = nanoTime.getAsLong() + PAUSE_NANOS;
      }
    }
  }
}
