package dev.isobar.kit.settings;

import static java.util.Objects.requireNonNull;

import java.net.InetAddress;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** The value of {@code server.address}. Null stands for every address, as it does in Boot. */
public record ListenAddress(@Nullable InetAddress address) {
  public boolean isEveryAddress() {
    return address == null || address.isAnyLocalAddress();
  }

  public boolean isLoopback() {
    return address != null && address.isLoopbackAddress();
  }

  /** The host of a URL by which this machine reaches the service. */
  public String host() {
    String host = isEveryAddress() ? "127.0.0.1" : requireNonNull(address).getHostAddress();
    return host.contains(":") ? "[" + host + "]" : host;
  }

  public URI url(int port) {
    return URI.create("http://" + host() + ":" + port);
  }

  /** Where it listens, for the log. */
  public String describe(int port) {
    return isEveryAddress() ? "port " + port + " of every address" : url(port).toString();
  }
}
