package dev.isobar.broker.api;

import dev.isobar.client.Secret;
import dev.isobar.core.model.InvalidField;
import dev.isobar.kit.settings.BrokerProperties;
import dev.isobar.kit.settings.ListenAddress;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who may use the API. With a token, whoever has it. With none, only programs on this machine, and
 * no web page but the broker's own.
 *
 * @param hosts the names that a request may call the broker by, when there is no token
 */
record ApiAccess(@Nullable Secret token, Set<String> hosts) {
  private static final List<String> LOOPBACK_NAMES = List.of("localhost", "127.0.0.1", "[::1]");

  static ApiAccess of(BrokerProperties properties, ListenAddress address, @Nullable URI ownUrl) {
    Secret token = properties.apiToken().orElse(null);
    InvalidField.require(
        token != null || address.isLoopback() || properties.publishedOnLoopback(),
        "ISOBAR_ADDRESS (server.address)",
        "is not a loopback address, so anyone could use the API. Set ISOBAR_TOKEN; or, in a container"
            + " whose port is published on loopback only, set ISOBAR_PUBLISHED_ON_LOOPBACK=true");
    Set<String> hosts = new HashSet<>(LOOPBACK_NAMES);
    hosts.add(address.host());
    if (ownUrl != null) {
      hosts.add(withoutPort(ownUrl.getHost()));
    }
    properties.hosts().stream()
        .filter(host -> !host.isEmpty())
        .forEach(host -> hosts.add(withoutPort(host)));
    return new ApiAccess(token, Set.copyOf(hosts));
  }

  /** A {@code Host} header's name, in lower case. */
  static String withoutPort(String host) {
    int colon = host.lastIndexOf(':');
    return (colon > host.lastIndexOf(']') ? host.substring(0, colon) : host)
        .toLowerCase(Locale.ROOT);
  }
}
