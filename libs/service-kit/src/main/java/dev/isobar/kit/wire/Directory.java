package dev.isobar.kit.wire;

import dev.isobar.client.HttpCaller;
import dev.isobar.core.message.Address;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Where the other services listen. Each batch says where its sender is, so the broker comes to know
 * them all, and a site's service asks the broker about any that it has not heard from.
 */
public final class Directory {
  public static final String PATH = "/internal/directory/";

  private record Entry(URI url, long incarnation, boolean stale) {}

  private final Map<Integer, Entry> entries = new ConcurrentHashMap<>();
  private final List<URI> brokers;
  private final HttpCaller http;
  private volatile int activeBroker;

  /** Of several brokers, one is active. The broker's own directory is given none. */
  Directory(List<URI> brokers, HttpCaller http) {
    this.brokers = List.copyOf(brokers);
    this.http = http;
  }

  /** By {@link Address#index}. */
  public Optional<URI> known(int service) {
    return Optional.ofNullable(entries.get(service)).map(Entry::url);
  }

  void learn(Address service, long incarnation, URI url) {
    entries.merge(
        service.index(),
        new Entry(url, incarnation, false),
        (old, fresh) -> fresh.incarnation() >= old.incarnation() ? fresh : old);
  }

  URI find(Address service) throws IOException {
    if (service.equals(Address.BROKER)) {
      return brokers.get(activeBroker);
    }
    Entry entry = entries.get(service.index());
    if (!brokers.isEmpty() && (entry == null || entry.stale())) {
      // Trusted again first, so that an absent broker does not keep two sites apart.
      entries.computeIfPresent(
          service.index(), (index, old) -> new Entry(old.url(), old.incarnation(), false));
      HttpCaller.Answer answer = http.get(find(Address.BROKER), PATH + service.index());
      if (answer.ok()) {
        learn(service, entry == null ? 0 : entry.incarnation(), URI.create(answer.text()));
      }
    }
    return known(service.index()).orElseThrow(() -> new IOException("it has not joined"));
  }

  /** The service did not answer there: it may have moved, or a standby may have taken over. */
  void failed(Address service, URI url) {
    if (service.equals(Address.BROKER)) {
      activeBroker = (brokers.indexOf(url) + 1) % brokers.size();
    } else {
      entries.computeIfPresent(
          service.index(), (index, old) -> new Entry(old.url(), old.incarnation(), true));
    }
  }
}
