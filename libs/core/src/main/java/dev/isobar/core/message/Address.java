package dev.isobar.core.message;

import dev.isobar.core.model.Network;
import org.jspecify.annotations.Nullable;

/** One service of the federation. The broker's {@code site} is -1. */
public record Address(Role role, int site) {
  /** The three kinds of service. */
  public enum Role {
    BROKER,
    BALANCER,
    NODE
  }

  public static final Address BROKER = new Address(Role.BROKER, -1);

  public static Address balancer(int site) {
    return new Address(Role.BALANCER, site);
  }

  public static Address node(int site) {
    return new Address(Role.NODE, site);
  }

  /** A dense number from 0 to twice the number of sites, for tables of services. */
  public int index() {
    return role == Role.BROKER ? 0 : 2 * site + (role == Role.BALANCER ? 1 : 2);
  }

  /** The modelled one-way delay to another service: 0 within a site, and to or from the broker. */
  public long delayTo(Address other, Network network) {
    return role == Role.BROKER || other.role == Role.BROKER ? 0 : network.delay(site, other.site);
  }

  /** A record's own equals and hashCode are slow until they have been compiled. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Address address && role == address.role && site == address.site;
  }

  @Override
  public int hashCode() {
    return index();
  }
}
